import { Gate, type Ruling, readSettings, type Settings, stillPending } from "@sayso/client";
import { answerHook } from "../hook/handle.ts";
import { DEFAULT_HOLD_SECONDS } from "../hook/timing.ts";
import { type Answerer, Conversation, errorReply, replyLine } from "./conversation.ts";
import type { FinalReply } from "./protocol.ts";

function rulingReply(ruling: Ruling): FinalReply {
  // A hold that was cut short leaves its request open, and the link still works.
  if (!ruling.run && ruling.code === "cancelled" && ruling.request) return rulingReply(stillPending(ruling.request));
  return { type: "ruling", ...ruling };
}

function answerer(gate: Gate, settings: Settings): Answerer {
  return async (request, { signal, onHold, callerIsAwake }) => {
    switch (request.type) {
      case "ask": {
        const { run = process.env.SAYSO_RUN, reason: said } = request;
        const call = { ...request.call, arguments: request.call.arguments ?? {}, run, said };
        const holdSeconds = request.holdSeconds ?? settings.holdSeconds ?? DEFAULT_HOLD_SECONDS;
        return rulingReply(await gate.ask(call, { holdSeconds, signal, onHold }));
      }
      case "report":
        gate.report(request.nonce, request.outcome);
        return { type: "done" };
      case "status":
        return { type: "status", version: SAYSO_VERSION, agent: await gate.status(signal) };
      case "hook": {
        const host = { open: () => ({ gate, holdSeconds: settings.holdSeconds }) };
        return { type: "exit", ...(await answerHook(request, host, { signal, onHold, callerIsAwake })) };
      }
    }
  };
}

/** Serves the program that started this one, until its input ends or `signal` stops it. */
export async function serveStdio(signal: AbortSignal): Promise<void> {
  const { stdin, stdout } = process;
  let settings: Settings;
  try {
    settings = readSettings();
  } catch (error) {
    stdout.write(replyLine(null, errorReply(error)));
    throw error;
  }
  const gate = new Gate(settings);
  const conversation = new Conversation(stdout, answerer(gate, settings));
  await new Promise((resolve) => {
    const abandon = (): void => resolve(conversation.abandon());
    stdin.on("data", (chunk: Buffer) => conversation.push(chunk));
    stdin.on("end", () => resolve(conversation.finish())).on("error", abandon);
    stdout.on("error", abandon);
    signal.addEventListener("abort", abandon);
  });
  stdin.destroy();
  await gate.close();
}
