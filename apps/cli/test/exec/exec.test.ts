import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { startService } from "@sayso/server/testing";
import { freePort, SAYSO, scratchFolder, startProgram } from "@sayso/testkit";
import { afterAll, expect, test } from "vitest";
import { Checkout } from "../../../../packages/client/test/support/checkout.ts";
import { bash, userOf, waitingRequest } from "../gate/support.ts";

const service = await startService();
const owner = await service.enrolOwner();
afterAll(() => service.stop());

const shell = (...commands) => ({ action: "shell", when: [{ arg: "$command", shell: commands }] });
const MANDATE = {
  ...{ language: 2, name: "Deploys", sandbox: { hide: ["**/*.secret"] } },
  rules: [
    { id: "own", effect: "allow", ...shell("./own.sh *") },
    { id: "rm", effect: "deny", ...shell("rm *") },
  ],
};
const agent = await owner.createAgent("Deployer", MANDATE);

function start(folder, args, { env = {}, input = "" } = {}) {
  const child = startProgram(SAYSO, ["exec", ...args], {
    cwd: folder.cwd,
    env: { ...agent.env, ...folder.env, ...env },
  });
  child.stdin.on("error", () => {}).end(input);
  const streams = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { child, ended: streams.then(([stdout, stderr, [code]]) => ({ stdout, stderr, code })) };
}
const exec = (folder, args, options) => start(folder, ["--wait", "0", ...args], options).ended;
const requestIn = ({ stderr }) => /req_\w+/.exec(stderr)[0];

function folderWith(files) {
  const folder = new Checkout();
  folder.write(files);
  return folder;
}

test("an allowed command gets its words and streams untouched, and its status is the exit code", async () => {
  const folder = folderWith({ "own.sh": '#!/bin/sh\nprintf "<%s>" "$@"; cat; echo oops >&2; exit 3\n' });
  const ran = await exec(folder, ["--", "./own.sh", "a b", "it's $HOME", "", "--help"], { input: "piped" });
  expect(ran).toEqual({ code: 3, stdout: "<a b><it's $HOME><><--help>piped", stderr: "oops\n" });
  const { items } = await owner.get(`/v1/runs?agentId=${agent.id}`);
  expect(items[0]).toMatchObject({ client: "exec", state: "ended", exitCode: 3, calls: { allowed: 1 } });
});

test("a signal reaches the command", async () => {
  const folder = folderWith({ "own.sh": "#!/bin/sh\ntrap 'exit 9' TERM\ntouch ready\nwhile :; do sleep 0.1; done\n" });
  const { child, ended } = start(folder, ["--", "./own.sh"]);
  await expect.poll(() => existsSync(join(folder.cwd, "ready"))).toBe(true);
  child.kill("SIGTERM");
  expect((await ended).code).toBe(9);
});

test("law 1: it exits 77 if refused, 69 if Sayso cannot decide and 127 for no program, and runs nothing", async () => {
  const folder = folderWith({ kept: "" });
  const remove = (env) => exec(folder, ["--", "rm", "kept"], { env });
  const away = { SAYSO_URL: `http://127.0.0.1:${await freePort()}` };
  const ends = await Promise.all([
    ...[{}, away, { SAYSO_KEY: "" }].map(remove),
    exec(folder, ["--attach", "absent", "--", "true"]),
    exec(folder, ["--", "no-such-program"]),
    exec(folder, ["true"]),
  ]);
  expect(ends.map(({ code }) => code)).toEqual([77, 69, 69, 69, 127, 2]);
  expect(existsSync(join(folder.cwd, "kept"))).toBe(true);
});

test.each([
  ["language 2", MANDATE],
  ["language 1", { name: "Old", rules: [] }],
])("under %s an approval covers the attached file as it was, once", async (name, mandate) => {
  const { env } = await owner.createAgent(name, mandate);
  const folder = folderWith({ plan: "destroy nothing\n" });
  const apply = () => exec(folder, ["--attach", "plan", "--reason", "Nightly", "--", "cat", "plan"], { env });
  const waiting = await apply();
  expect(waiting).toMatchObject({ code: 75, stdout: "" });
  expect(await owner.request(requestIn(waiting))).toMatchObject({
    said: "Nightly",
    call: {
      tool: "Exec",
      context: { bindings: [{ role: "attachment", path: "plan", shown: { text: "destroy nothing\n" } }] },
    },
  });
  await owner.approve(requestIn(waiting));
  folder.write({ plan: "destroy all\n" });
  expect((await apply()).code).toBe(75);
  folder.write({ plan: "destroy nothing\n" });
  expect(await apply()).toMatchObject({ code: 0, stdout: "destroy nothing\n" });
  expect((await apply()).code).toBe(75);
});

test("a hidden attachment is bound and not sent, even by a machine that has not seen the mandate yet", async () => {
  const env = { XDG_STATE_HOME: scratchFolder() };
  const waiting = await exec(folderWith({ "a.secret": "hunter2" }), ["--attach", "a.secret", "--", "true"], { env });
  expect((await owner.request(requestIn(waiting))).call.context.bindings[0].shown).toEqual({ bytes: 7, hidden: true });
});

test("while it waits it prints the link, and ends on a denial, an edit or a signal", async () => {
  const folder = new Checkout();
  const [denied, edited, left] = ["denied", "edited", "left"].map((word) => start(folder, ["--", "echo", word]));
  await owner.deny((await waitingRequest(owner, "echo denied")).id, "Not today");
  const { id } = await waitingRequest(owner, "echo edited");
  await owner.sign({ type: "approval", requestIds: [id], editedArguments: { command: "echo a | tr a b" } });
  await waitingRequest(owner, "echo left");
  left.child.kill("SIGTERM");
  expect(await denied.ended).toMatchObject({
    code: 77,
    stderr: expect.stringMatching(/Waiting.*\/requests\/.*Not today/s),
  });
  expect(await edited.ended).toMatchObject({ code: 0, stdout: "b\n" });
  expect(await left.ended).toMatchObject({ code: 143, stdout: "" });
});

test("a push is finished from another checkout", async () => {
  const checkout = Checkout.published();
  const commit = checkout.commit("Fix");
  const push = (from) => exec(from, ["--", "git", "push", "origin", "main"]);
  await owner.approve(requestIn(await push(checkout)));
  expect((await push(checkout.twin())).code).toBe(0);
  expect(checkout.remote.git("rev-parse", "main")).toBe(commit);
});

test("a hook hands its client a push of the approved commit", async () => {
  const checkout = Checkout.published();
  const commit = checkout.commit("Fix");
  const env = { SAYSO_HOLD_MAX_S: "0", SAYSO_RESIDENT_GATE: "0" };
  const push = () =>
    userOf(agent, checkout.env).hook(bash("git push origin HEAD:main", { cwd: checkout.cwd }), { env });
  await owner.approve(requestIn({ stderr: (await push()).reason }));
  const { command } = (await push()).answer.hookSpecificOutput.updatedInput;
  checkout.commit("Unseen");
  checkout.run(["bash", "-c", command]);
  expect(checkout.remote.git("rev-parse", "main")).toBe(commit);
});
