// `--keep`: what a job must not lose with its runner.
import { mkdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Environment } from "@sayso/client";
import { SaysoError } from "@sayso/protocol";
import type { Waiting } from "../asker.ts";
import { isTracking } from "../outside/checkout.ts";
import { Snapshot } from "../outside/snapshot.ts";
import { gitOutput, type Repository } from "../repository.ts";
import type { KeptPush } from "./kept-push.ts";

export interface Ended {
  code: number;
  /** The run's page, if the service answered. */
  url: string | undefined;
  waiting: Waiting[];
}

/** Made before the agent starts, so that a bad path costs no work. */
export function makeKeepFolder(folder: string): string {
  try {
    mkdirSync(folder, { recursive: true });
    return realpathSync(folder);
  } catch (error) {
    throw new SaysoError(
      "invalid_configuration",
      `--keep cannot use ${folder} (${(error as NodeJS.ErrnoException).code}).`,
    );
  }
}

/** The folder may lie in the project, where the agent could have put links. */
function fresh(folder: string, name: string): string {
  if (makeKeepFolder(folder) !== folder) throw new SaysoError("path_changed", `${folder} has become a link.`);
  rmSync(join(folder, name), { recursive: true, force: true });
  return join(folder, name);
}

function keepPush({ request, push }: Waiting, repository: Repository, folder: string, env: Environment): void {
  if (!push) return;
  const { call, checkout } = push;
  const snapshot = new Snapshot(repository, checkout);
  try {
    // Git writes no bundle if the remotes have every commit.
    const bundle = ["bundle", "create", fresh(folder, `${request.id}.bundle`), "--all", "--not", "--remotes"];
    gitOutput(snapshot.folder, { ...env, ...snapshot.variables }, ...bundle);
  } finally {
    snapshot.remove();
  }
  const { tool, context: { cwd = "", project = "" } = {}, vouched: { client, sandbox } = {} } = call;
  const kept: KeptPush = {
    v: 1,
    request: request.id,
    call: { tool, arguments: call.arguments, cwd, project, client, sandbox },
    head: checkout.head,
    refs: Object.fromEntries(
      [...checkout.refs].filter(([ref]) => isTracking(ref) || /^refs\/(heads|tags)\//.test(ref)),
    ),
    remoteHeads: Object.fromEntries(repository.remoteHeads),
    upstreams: Object.fromEntries(repository.settings.filter(([key]) => /^branch\..+\.(remote|merge)$/.test(key))),
  };
  writeFileSync(fresh(folder, `${request.id}.json`), `${JSON.stringify(kept, null, 2)}\n`);
}

/** A job's summary may be public, so it has links and no arguments. */
function summaryOf({ code, url, waiting }: Ended): string {
  const link = (text: string, target: string): string =>
    `[${text}](${target.replace(/[^\w:/.~%?=&#-]/g, (one) => `%${Buffer.from(one).toString("hex")}`)})`;
  const title = waiting.length > 0 ? "Waiting for approval" : code === 0 ? "Finished" : `Ended with code ${code}`;
  const items = waiting.map(({ request, tool, push }) => {
    const what = push ? "A push" : `A call to ${tool.replace(/[^a-z0-9 .-]/gi, " ")}`;
    const then = push ? "Its commits are kept, and `sayso resume` sends them." : "Then run the job again.";
    return `- ${link(what, request.url)} needs an answer by ${request.expiresAt.slice(0, 16).replace("T", " ")} UTC. ${then}`;
  });
  const parts = [`### Sayso: ${title}`, items.join("\n"), url && link("See what this run did", url)];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

/** Call it once the sandbox has ended. */
export function keep(folder: string, ended: Ended, repository: Repository | undefined, env: Environment): void {
  if (repository) for (const waiting of ended.waiting) keepPush(waiting, repository, folder, env);
  writeFileSync(fresh(folder, "summary.md"), summaryOf(ended));
}
