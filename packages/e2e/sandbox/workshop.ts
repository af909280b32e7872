import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { networkInterfaces } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { runSayso, SAYSO, ServiceProcess, scratchEnvironment, scratchFolder } from "@sayso/testkit";
import { afterAll, beforeAll, onTestFinished, vi } from "vitest";

export const PUPPET = fileURLToPath(new URL("puppet.cjs", import.meta.url));

if (Object.keys(networkInterfaces()).join() !== "lo" || !readFileSync("/etc/hosts", "utf8").includes("unlisted.test")) {
  throw new Error("These tests need a network of their own. Use npm run test:sandbox.");
}

/** A service for one test file. */
export function withService() {
  const stage = { service: undefined, owner: undefined };
  beforeAll(async () => {
    stage.service = await ServiceProcess.launch();
    stage.owner = await stage.service.enrolOwner();
  });
  afterAll(() => stage.service.stop());
  return stage;
}

/** A file that starts with `#!` can be run. */
export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content, { mode: content.startsWith("#!") ? 0o755 : 0o644 });
  }
}

/** A new agent, a home folder, and a checkout of `files` whose `origin` is a bare repository. */
export async function workshop(owner, mandate, { files = {}, home = {}, name = `Fixer ${crypto.randomUUID()}` } = {}) {
  const agent = await owner.createAgent(name, mandate);
  const [HOME, remote, project] = [scratchFolder(), scratchFolder(), scratchFolder()];
  writeFiles(HOME, { ".gitconfig": "[user]\nname = Fixer\nemail = fixer@example.com\n", ...home });
  writeFiles(project, { "README.md": "# Shop\n", ...files });
  const gitIn = (cwd, ...args) =>
    execFileSync("git", args, { cwd, env: scratchEnvironment({ HOME }), encoding: "utf8", stdio: "pipe" }).trim();
  const git = (...args) => gitIn(project, ...args);
  gitIn(remote, "init", "--bare", "--initial-branch=main");
  git("init", "--initial-branch=main");
  git("add", "-A");
  git("commit", "-m", "Start");
  git("remote", "add", "origin", remote);
  git("push", "-u", "origin", "main");

  const env = { ...agent.env, HOME };
  const requests = async () => (await owner.pending()).filter((held) => held.agent.id === agent.id);
  return {
    agent,
    HOME,
    project,
    remote,
    env,
    git,
    gitIn,
    requests,
    waitingRequest: () =>
      vi.waitUntil(async () => (await requests()).find((held) => held.callerWaiting), { timeout: 60_000 }),
    start: (options = {}) => startPuppet({ cwd: project, ...options, env: { ...env, ...options.env } }),
  };
}

/** `sayso run` with an agent that makes the calls which the test gives it. */
async function startPuppet({ cwd, env, flags = ["--wait", "0"], sayso = [process.execPath, SAYSO], puppet = PUPPET }) {
  const [program, ...args] = [...sayso, "run", ...flags, "--client", "claude-code", "--", puppet];
  const child = spawn(program, args, { cwd, env: scratchEnvironment(env) });
  const ended = Promise.all([once(child, "close"), text(child.stderr)]).then(([[code], stderr]) => ({ code, stderr }));
  const waiting = new Map();
  const resultOf = (id) =>
    Promise.race([
      new Promise((resolve) => waiting.set(id, resolve)),
      ended.then(({ code, stderr }) => Promise.reject(new Error(`The run ended with ${code}: ${stderr}`))),
    ]);
  createInterface({ input: child.stdout }).on("line", (line) => {
    const { id, ...result } = JSON.parse(line);
    waiting.get(id)(result);
  });
  const tell = (order) => child.stdin.write(`${JSON.stringify(order)}\n`);
  child.stdin.on("error", () => {});
  const order = (what) => {
    const id = waiting.size;
    tell({ id, ...what });
    return Object.assign(resultOf(id), { interrupt: () => tell({ interrupt: id }) });
  };
  const end = (exit = 0) => tell({ exit }) && ended;
  onTestFinished(() => (child.exitCode === null && child.signalCode === null ? end() : undefined));
  return {
    child,
    ended,
    end,
    env: (await resultOf(0)).env,
    use: (tool, input) => order({ tool, input }),
    bash: (command) => order({ tool: "Bash", input: { command } }),
    own: (line) => order({ own: line }),
  };
}

/** A web server under every made-up name, and on loopback. `visits` lists what reached it. */
export async function startHost(answer = (_request, response) => response.end("hello")) {
  const visits = [];
  const server = createServer((request, response) => {
    visits.push(`${request.headers.host.split(":")[0]}${request.url}`);
    answer(request, response);
  });
  await once(server.listen(0), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { port: server.address().port, visits };
}

/** One of Sayso's templates, as `sayso template` prints it. */
export async function template(id = "pull-request-agent") {
  return JSON.parse((await runSayso(["template", id])).stdout);
}
