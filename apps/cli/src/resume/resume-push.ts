// Asks the kept call again, in a snapshot that has the run's commits, and runs only its pushes.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { boundCommands, type CallInput, type Environment, type Gate } from "@sayso/client";
import { BUILTIN_SERVER, conform, decodeUtf8, parseJson, requireVersion1, SaysoError } from "@sayso/protocol";
import type { Machine } from "../clients/machine.ts";
import { isWithin } from "../run/folders.ts";
import { type KeptPush, keptPushSchema, pushesIn } from "../run/keep/kept-push.ts";
import { readRemoteCommand, withoutFolderOptions } from "../run/outside/git-words.ts";
import { Snapshot } from "../run/outside/snapshot.ts";
import { gitOutput, type Repository, remoteUrls } from "../run/repository.ts";
import { exitCodeFor, REFUSED } from "../shared/exit-codes.ts";

export interface Resumption {
  gate: Gate;
  machine: Machine;
  repository: Repository;
  holdSeconds: number;
}

function readKept(file: string): KeptPush {
  const kept = parseJson(decodeUtf8(readFileSync(file)));
  requireVersion1(kept, file);
  return conform(keptPushSchema, kept, "invalid_input", file);
}

/** The call as it would be made in this checkout. */
function callHere({ call }: KeptPush, { cwd: project, home }: Machine, env: Environment): CallInput {
  const moved = (text: string): string => text.replaceAll(call.project, () => project);
  const args = Object.entries(call.arguments).map(([name, value]) => [
    name,
    typeof value === "string" ? moved(value) : value,
  ]);
  const { tool, client, sandbox } = call;
  const context = { cwd: moved(call.cwd), project, home };
  return {
    server: BUILTIN_SERVER,
    tool,
    arguments: Object.fromEntries(args),
    context,
    vouched: { client, sandbox },
    env,
  };
}

/** The remote and refs of a push to one of this checkout's remotes. */
function operandsOf(argv: string[], repository: Repository): string[] {
  const { operands } = readRemoteCommand(argv, "/") ?? {};
  if (operands && remoteUrls(repository).some(([name]) => name === (operands[0] ?? name))) return operands;
  throw new SaysoError("invalid_input", "Only a plain push to one of this checkout's remotes can be finished.");
}

/** A push whose diff began where the remote no longer stands can never be sent, so it counts as refused. */
function runPush(words: string[], cwd: string, env: Environment): number {
  const { status, stderr } = spawnSync("git", words, { cwd, env, stdio: ["inherit", "inherit", "pipe"] });
  if (stderr) process.stderr.write(stderr);
  if (status === 0 || !stderr?.includes("(stale info)")) return status ?? 1;
  console.error("sayso: The remote's branch is not where the approved diff began. Fetch, and run the job again.");
  return REFUSED;
}

async function pushFrom(snapshot: Snapshot, kept: KeptPush, bundle: string, resumption: Resumption): Promise<number> {
  const { gate, machine, repository, holdSeconds } = resumption;
  const env = { ...machine.env, ...snapshot.variables };
  const git = (...args: string[]): string => gitOutput(snapshot.folder, env, ...args);
  if (existsSync(bundle) && !git("bundle", "unbundle", bundle)) {
    throw new SaysoError(
      "invalid_input",
      `${bundle} is damaged, or needs commits that this checkout lacks. Fetch its whole history.`,
    );
  }
  // The run may have known branches that this checkout has not fetched.
  const input = Object.values(kept.refs).join("\n");
  const known = spawnSync("git", ["cat-file", "--batch-check"], {
    env,
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 26,
  }).stdout.split("\n");
  snapshot.setRefs(Object.entries(kept.refs).filter((_ref, at) => !known[at]?.endsWith(" missing")));
  const call = callHere(kept, machine, env);
  const pushes = pushesIn(call);
  // The run may have pushed from a worktree that only it had.
  for (const folder of pushes.flatMap((push) => [call.context?.cwd ?? "", push.cwd, push.folder])) {
    if (isWithin(machine.cwd, resolve(folder))) mkdirSync(folder, { recursive: true });
  }
  const trials = pushes.map(({ argv }) =>
    git("push", "--dry-run", "--porcelain", "--", ...operandsOf(argv, repository)),
  );
  const isPlain = pushes.every(
    ({ argv }) => !argv.some((word) => /^--(tags|all|branches|delete|follow)|^-\w*d/.test(word)),
  );
  if (isPlain && trials.every((trial) => /^=\t/m.test(trial) && !/^[^=]\t/m.test(trial))) {
    console.error(`sayso: The remote already has the push of ${kept.request}.`);
    return 0;
  }

  const ruling = await gate.ask(call, {
    holdSeconds,
    onHold: ({ url }) => console.error(`sayso: A push is waiting: ${url}`),
  });
  if (!ruling.run) {
    if (ruling.code !== "pending") console.error(`sayso: ${ruling.message}`);
    return exitCodeFor(ruling.code);
  }
  // A rule's verdict would rest on the file's word, for example on which branch is the default.
  if (ruling.by !== "approval") {
    gate.report(ruling.nonce, "not_forwarded");
    console.error(`sayso: No person approved the push of ${kept.request}. A rule allows it now, so run the job again.`);
    return REFUSED;
  }
  let code = 0;
  for (const { argv, cwd } of pushesIn({ ...call, arguments: ruling.arguments })) {
    operandsOf(argv, repository);
    for (const command of code === 0 ? await boundCommands(ruling, argv, { cwd, env }) : []) {
      const { words } = withoutFolderOptions(command, "/");
      code ||= runPush(words, snapshot.folder, env);
    }
  }
  gate.report(ruling.nonce, code === 0 ? "ok" : "error");
  if (code === 0) console.error(`sayso: Sent the approved push of ${kept.request}.`);
  return code;
}

/** Resolves to an exit code. A push that was sent or refused is not tried again. */
export async function resumePush(file: string, resumption: Resumption): Promise<number> {
  const { repository, machine } = resumption;
  const kept = readKept(file);
  const bundle = file.replace(/\.json$/, ".bundle");
  const shallowFile = join(repository.gitDir, "shallow");
  const shallow = existsSync(shallowFile) ? readFileSync(shallowFile, "utf8") : "";
  const snapshot = new Snapshot(
    {
      ...repository,
      settings: [...repository.settings, ...Object.entries(kept.upstreams)],
      remoteHeads: new Map(Object.entries(kept.remoteHeads)),
    },
    { cwd: machine.cwd, head: kept.head, refs: new Map(), shallow },
  );
  try {
    const code = await pushFrom(snapshot, kept, bundle, resumption);
    if (code === 0 || code === REFUSED) for (const done of [file, bundle]) rmSync(done, { force: true });
    return code;
  } finally {
    snapshot.remove();
  }
}
