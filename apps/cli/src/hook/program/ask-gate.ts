import { Socket } from "node:net";
import { SaysoError } from "@sayso/protocol";
import type { HookRequest, Reply } from "../../gate/protocol.ts";
import type { HookExit } from "../exit.ts";
import { watchCaller } from "./caller.ts";

/** `undefined` if no gate listens there. Once one has the request, anything but its answer is a failure. */
export function askGate(path: string, request: HookRequest): Promise<HookExit | undefined> {
  return new Promise((resolve, reject) => {
    const socket = new Socket();
    const send = (message: object): boolean => socket.write(`${JSON.stringify({ v: 1, id: 1, ...message })}\n`);
    let connected = false;
    let watching = false;
    let unread = "";

    const receive = (reply: Reply): void => {
      if (reply.type === "exit") resolve(reply);
      else if (reply.type === "ping") send({ type: "pong" });
      else if (reply.type === "error") reject(new SaysoError(reply.code, reply.message));
      else if (reply.type === "held" && !watching) {
        watching = true;
        watchCaller(() => send({ type: "cancel" }));
      }
    };

    socket.on("error", () => {});
    socket.on("close", () => {
      if (!connected) resolve(undefined);
      else
        reject(new SaysoError("gate_lost", "Sayso's gate on this machine ended before it answered. Retry the call."));
    });
    socket.setEncoding("utf8").on("data", (chunk: string) => {
      const lines = chunk.split("\n");
      lines[0] = unread + lines[0];
      unread = lines.pop() ?? "";
      for (const line of lines) receive(JSON.parse(line));
    });
    socket.connect(path, () => {
      connected = true;
      send({ type: "hook", ...request });
    });
  });
}
