import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import spawn from "cross-spawn";
import { isTable, stringsIn, valueAt } from "../../clients/config-file.ts";
import type { Machine } from "../../clients/machine.ts";

const PATIENCE_MS = 30_000;

/** A hook as Codex knows it. It runs only while its key is trusted with its hash. */
export interface CodexHook {
  key: string;
  hash: string;
  command: string;
}

export interface CodexReading {
  hooks: CodexHook[];
  /** Why it would not load the text. */
  faults: string[];
}

/** The text of a `hooks.json` and where it will lie, or flags that set hooks. */
export type HookSource = { file: string; text: string } | { flags: string[] };

async function listHooks(program: string, flags: string[], scratch: string, { env, home }: Machine): Promise<unknown> {
  const child = spawn(program, ["app-server", "--disable", "plugins", ...flags], {
    cwd: scratch,
    // A version manager's shim looks for its programs in the home folder.
    env: { PATH: env.PATH, HOME: home, CODEX_HOME: join(scratch, "home") },
    stdio: ["pipe", "pipe", "ignore"],
    timeout: PATIENCE_MS,
  });
  const ended = once(child, "close").catch(() => {});
  const { stdin, stdout } = child;
  if (!stdin || !stdout) return undefined;
  const requests = [
    { id: 1, method: "initialize", params: { clientInfo: { name: "sayso", version: "1" } } },
    { id: 2, method: "hooks/list", params: { cwds: [scratch] } },
  ];
  stdin.on("error", () => {}).write(requests.map((request) => `${JSON.stringify(request)}\n`).join(""));
  try {
    for await (const line of createInterface(stdout)) {
      if (line.startsWith('{"id":2,')) return JSON.parse(line).result?.data?.[0];
    }
    return undefined;
  } finally {
    stdin.end();
    stdout.resume();
    await ended;
  }
}

/**
 * Asks Codex how it reads some hooks, since only it knows their hashes. It gets a scratch folder for its own, so that
 * it changes and runs nothing of the user's. `undefined` if it gives no answer.
 */
export async function askCodex(
  program: string,
  source: HookSource,
  machine: Machine,
): Promise<CodexReading | undefined> {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "sayso-codex-")));
  const copy = join(scratch, "home", "hooks.json");
  const original = (text: unknown): string => String(text).replace(copy, () => ("file" in source ? source.file : copy));
  try {
    mkdirSync(join(scratch, "home"));
    if ("text" in source) writeFileSync(copy, source.text);
    const answer = await listHooks(program, "flags" in source ? source.flags : [], scratch, machine);
    const hooks = valueAt(answer, ["hooks"]);
    if (!Array.isArray(hooks)) return undefined;
    return {
      hooks: hooks
        .filter(isTable)
        .filter((hook) => hook.source === ("file" in source ? "user" : "sessionFlags"))
        .map(({ key, currentHash, command }) => ({
          key: original(key),
          hash: `${currentHash}`,
          command: `${command}`,
        })),
      faults: stringsIn(valueAt(answer, ["warnings"]))
        .filter((warning) => warning.startsWith("failed to parse"))
        .map((warning) => warning.split(`${copy}: `).at(-1) ?? ""),
    };
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}
