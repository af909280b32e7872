import { spawn } from "node:child_process";
import { once } from "node:events";
import { LineReader, writeLine } from "../proxy/messages/lines.ts";
import { at, compose, LARGEST_CLIENT_MESSAGE, MODERN_META, readServerMessage } from "../proxy/messages/message.ts";

const PATIENCE_SECONDS = 30;
const LONGEST_REASON = 400;
const KEPT_STDERR = 10_000;

const INITIALIZE = compose({
  jsonrpc: "2.0",
  id: 1,
  method: "initialize",
  params: { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "sayso", version: "1" } },
});
const DISCOVER = compose({
  jsonrpc: "2.0",
  id: 2,
  method: "server/discover",
  params: { _meta: { [MODERN_META.version]: "2026-07-28", [MODERN_META.capabilities]: {} } },
});

/** Starts the proxy as a client would, and greets its server in either style. Gives why that failed, if it did. */
export async function failedHandshake(
  proxy: string,
  args: string[],
  { cwd, env }: { cwd: string; env: NodeJS.ProcessEnv },
): Promise<string | undefined> {
  // With no key the proxy can run no tool, and leaves the service alone.
  const child = spawn(process.execPath, [proxy, ...args], {
    cwd,
    env: { ...env, SAYSO_KEY: "none", CLAUDECODE: undefined },
  });
  const closed = once(child, "close");
  let timer: NodeJS.Timeout | undefined;
  const reason = await new Promise<string | undefined>((resolve) => {
    let refusal: string | undefined;
    let stderr = "";
    const lines = new LineReader(LARGEST_CLIENT_MESSAGE, {
      line(bytes) {
        const answer = readServerMessage(bytes)?.value;
        if (at(answer, "result") !== undefined) resolve(undefined);
        else if (at(answer, "error") === undefined) return;
        else if (refusal) resolve(refusal);
        else {
          refusal = String(at(answer, "error", "message"));
          writeLine(child.stdin, DISCOVER.bytes);
        }
      },
      tooLong: () => {},
    });
    child.stdout.on("data", (chunk: Buffer) => lines.push(chunk));
    child.stderr.on("data", (chunk: Buffer) => {
      stderr = (stderr + chunk).slice(-KEPT_STDERR);
    });
    // Only the proxy's own last words are shown, since a server's log may hold secrets.
    const lastWords = (): string => [...stderr.matchAll(/^sayso(?:-mcp)?: (.*)/gm)].at(-1)?.[1] ?? "The proxy ended.";
    closed.finally(() => resolve(refusal ?? lastWords())).catch(() => {});
    timer = setTimeout(
      () => resolve(refusal ?? `It gave no answer in ${PATIENCE_SECONDS} s.`),
      PATIENCE_SECONDS * 1000,
    );
    writeLine(
      child.stdin.on("error", () => {}),
      INITIALIZE.bytes,
    );
  });
  clearTimeout(timer);
  child.kill();
  // Something that the server started may keep the pipe open.
  child.stderr.destroy();
  await closed.catch(() => {});
  return reason?.slice(0, LONGEST_REASON);
}
