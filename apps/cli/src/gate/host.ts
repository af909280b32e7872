import { once } from "node:events";
import { createServer, type Socket } from "node:net";
import type { Gate } from "@sayso/client";
import { SaysoError } from "@sayso/protocol";
import { answerHook, type HookHost, type Supervisor } from "../hook/handle.ts";
import { type Answerer, Conversation } from "./conversation.ts";

export type { Supervisor };

const LINGER_MS = 60_000;

export interface HookListener {
  /** How long no hook has been connected. */
  idleMs(): number;
  /** Takes no more hooks, and resolves once those that are connected have left. */
  drain(): Promise<void>;
  /** Takes no more hooks, and blocks the calls that are still waiting. */
  close(): Promise<void>;
}

/** Answers hooks on a socket, which must lie in a folder that only this user can enter. */
export async function listenForHooks(path: string, host: HookHost, afterHook?: () => void): Promise<HookListener> {
  const answer: Answerer = async (request, waiter) => {
    if (request.type !== "hook") throw new SaysoError("invalid_input", "This socket answers only hooks.");
    return { type: "exit", ...(await answerHook(request, host, waiter)) };
  };
  const connected = new Map<Socket, Conversation>();
  let lastLeft = performance.now();
  const server = createServer((socket) => {
    const conversation = new Conversation(socket, answer);
    connected.set(socket, conversation);
    socket.on("data", (chunk: Buffer) => conversation.push(chunk));
    socket.on("error", () => {});
    // A suspended hook must not keep the gate alive once it has its answer.
    socket.setTimeout(LINGER_MS, () => conversation.isIdle && socket.destroy());
    socket.on("close", async () => {
      await conversation.abandon();
      connected.delete(socket);
      lastLeft = performance.now();
      afterHook?.();
    });
  });
  await once(server.listen(path), "listening");
  const abandonAll = (): Promise<unknown> => Promise.all([...connected.values()].map((one) => one.abandon()));
  return {
    idleMs: () => (connected.size > 0 ? 0 : performance.now() - lastLeft),
    async drain() {
      await new Promise((resolve) => server.close(resolve));
      await abandonAll();
    },
    async close() {
      server.close();
      for (const socket of connected.keys()) socket.destroy();
      await abandonAll();
    },
  };
}

export interface HostedGate {
  socket: string;
  /** It stays the caller's, to ask and to close. */
  gate: Gate;
  holdSeconds?: number;
  supervisor: Supervisor;
}

/** For `sayso run`. Its hooks are started with `--gate SOCKET`, and have no key of their own. */
export function hostGate({ socket, gate, holdSeconds, supervisor }: HostedGate): Promise<HookListener> {
  return listenForHooks(socket, { open: () => ({ gate, holdSeconds }), supervisor });
}
