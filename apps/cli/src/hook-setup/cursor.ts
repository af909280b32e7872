// Built from Cursor's documents, and not tried against Cursor itself.
import { dirname } from "node:path";
import { strictJsonFault } from "../clients/config-file.ts";
import { cursor, cursorHooksFile } from "../clients/editors.ts";
import { warning } from "../shared/findings.ts";
import type { CommandHook } from "./command-hook.ts";

const UNTESTED = "Sayso's hook for Cursor follows Cursor's documents, and has not been tested with Cursor itself.";

export const cursorHook: CommandHook = {
  client: cursor,
  folder: ({ home }) => dirname(cursorHooksFile(home)),
  files: ({ home, cwd }) => [
    { scope: "user", file: cursorHooksFile(home) },
    { scope: "project", file: cursorHooksFile(cwd) },
  ],
  isVersioned: true,
  entries: ({ gating, plain }, timeout) => ({
    preToolUse: { command: gating, timeout, failClosed: true },
    beforeMCPExecution: { command: gating, timeout, failClosed: true },
    postToolUse: { command: plain },
    postToolUseFailure: { command: plain },
  }),
  gatingEvents: ["preToolUse", "beforeMCPExecution"],
  outlasts: (handler, timeout) => handler.failClosed === true && Number(handler.timeout) >= timeout,
  syntaxFault: (text) => strictJsonFault(text, { byteOrderMark: false }),
  switchesOff: () => [],
  holes: () => [
    warning("client_untested", UNTESTED, "Ask Cursor for something that the mandate denies, and see it refused."),
  ],
};
