import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { scratchFolder } from "@sayso/testkit";
import { describe, expect, test } from "vitest";
import { withoutSecrets, withoutWritablePaths } from "../src/run/environment.ts";
import { findHidden } from "../src/run/sandbox/hidden.ts";
import { diagnose } from "../src/run/sandbox/prove.ts";

function folderWith(files) {
  const folder = scratchFolder();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

describe("the sandbox's variables", () => {
  test("are those that do not look secret", () => {
    const plain = "PWD OLDPWD GIT_AUTHOR_NAME KEYBOARD TOKENIZERS_PARALLELISM PYTHONPATH CI NODE_ENV".split(" ");
    const secret =
      "GH_TOKEN AWS_SECRET_ACCESS_KEY AWS_ACCESS_KEY_ID PGPASSWORD MYSQL_PWD openai_api_key SSH_AUTH_SOCK".split(" ");
    const env = { ...Object.fromEntries([...plain, ...secret].map((name) => [name, "x"])), DB: "mysql://a:b@c/d" };
    expect(Object.keys(withoutSecrets(env))).toEqual(plain);
    expect(withoutSecrets(env, ["DB"]).DB).toBe(env.DB);
  });

  test("outside it, a PATH loses the folders that the agent can write", () => {
    const env = { PATH: "/project/.venv/bin::.:bin:/projects/bin:/usr/bin", PYTHONPATH: "/project" };
    expect(withoutWritablePaths(env, ["/project"])).toEqual({ PATH: "/projects/bin:/usr/bin", PYTHONPATH: undefined });
  });
});

test("hidden files are found at any depth and in any case, but not among installed packages", () => {
  const names = ["a/b/c/d/e/f/.ENV", ".env.example", "node_modules/x/ca.pem", "keys/a.pem", "vault/a", "vault/README"];
  const project = folderWith(Object.fromEntries(names.map((name) => [name, ""])));
  const home = folderWith({ ".ssh/id": "", "code/other/.env": "" });
  const hide = [`${home}/.ssh`, "**/.env*", "*.{pem,key}", `${project}/vault/**`];
  const { hidden, shown } = findHidden({ hide, show: ["**/.env.example", "**/README"], writable: [project], home });
  const inProject = ["a/b/c/d/e/f/.ENV", "keys/a.pem", "vault"].map((name) => join(project, name));
  expect(hidden.sort()).toEqual([...inProject, join(home, ".ssh"), join(home, "code/other/.env")].sort());
  expect(shown).toEqual([join(project, "vault/README")]);
});

test.each([
  ["kernel/apparmor_restrict_unprivileged_userns", "1", "sysctl -w kernel.apparmor_restrict_unprivileged_userns=0"],
  ["user/max_user_namespaces", "0", "sysctl -w user.max_user_namespaces=15000"],
  ["user/max_user_namespaces", "63000", "--security-opt seccomp=unconfined"],
])("a sandbox that cannot start with %s = %s names the cure", (setting, value, cure) => {
  const root = folderWith({ [`proc/sys/${setting}`]: `${value}\n` });
  expect(diagnose("bwrap: setting up uid map: Permission denied\n", root).message).toContain(cure);
});

const canContain =
  spawnSync("sh", ["-c", "hash socat rg ip curl && bwrap --ro-bind / / --unshare-all true"]).status === 0;

// They need a network of their own, and so a process of their own. `npm run test:sandbox` never skips them.
test.skipIf(!canContain)("law 7: what the agent wrote runs contained", { timeout: 600_000 }, () => {
  const vitest = [
    "node_modules/vitest/vitest.mjs",
    "run",
    "--config",
    "packages/e2e/sandbox/vitest.config.ts",
    "law-7",
  ];
  const { status, stdout, stderr } = spawnSync(process.execPath, ["scripts/offline.js", process.execPath, ...vitest], {
    encoding: "utf8",
  });
  expect(status, stdout + stderr).toBe(0);
});
