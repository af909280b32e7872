import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@sayso/testkit";
import { startHost, writeFiles } from "./workshop.ts";

const WHEEL = "greeting-1.0-py3-none-any.whl";

/** A registry with one package named `greeting` for npm and one for pip. */
export async function startRegistry(host = "registry.test") {
  const folder = scratchFolder();
  writeFiles(folder, {
    "package/package.json": JSON.stringify({ name: "greeting", version: "1.0.0" }),
    "package/index.js": 'module.exports = "hello from npm";',
    "greeting.py": 'TEXT = "hello from pip"\n',
    "greeting-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: greeting\nVersion: 1.0\n",
    "greeting-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "greeting-1.0.dist-info/RECORD": "",
  });
  execFileSync("tar", ["czf", "greeting.tgz", "package"], { cwd: folder });
  execFileSync("python3", ["-m", "zipfile", "-c", WHEEL, "greeting.py", "greeting-1.0.dist-info"], { cwd: folder });

  const { port, visits } = await startHost(({ url, headers }, response) => {
    const tarball = `http://${headers.host}/greeting.tgz`;
    const release = { name: "greeting", version: "1.0.0", dist: { tarball } };
    const answers = {
      "/greeting": JSON.stringify({
        name: "greeting",
        "dist-tags": { latest: "1.0.0" },
        versions: { "1.0.0": release },
      }),
      "/simple/greeting/": `<a href="/${WHEEL}">${WHEEL}</a>`,
      "/greeting.tgz": readFileSync(join(folder, "greeting.tgz")),
      [`/${WHEEL}`]: readFileSync(join(folder, WHEEL)),
    };
    response.writeHead(url in answers ? 200 : 404, { "content-type": "text/html" }).end(answers[url]);
  });
  const address = `http://${host}:${port}`;
  return {
    visits,
    /** For the home folder. */
    settings: {
      ".npmrc": `registry=${address}/\naudit=false\nupdate-notifier=false\n`,
      ".config/pip/pip.conf": `[global]\nindex-url = ${address}/simple\ntrusted-host = registry.test\n`,
    },
  };
}
