import type { WebSocket } from "@fastify/websocket";
import type { Topic } from "@sayso/protocol/api";
import { signedInAs } from "../../core/access/sign-ins.ts";
import { EVERYONE } from "../../http/access.ts";
import type { App } from "../../http/app-type.ts";
import { keepAlive, sendFrame } from "../../http/sockets.ts";
import type { Service } from "../../service.ts";

/** Changes are gathered for this long, so that a busy agent does not make every page fetch without pause. */
const GATHER_MS: Record<Topic, number> = { requests: 60, people: 60, agents: 250, log: 1000 };
const POLICY_VIOLATION = 1008;

export function liveRoutes(app: App, service: Service): void {
  const signInOf = new Map<WebSocket, string>();
  const gathering = new Set<Topic>();

  function closeIfSignedOut(tokenHash: string, socket: WebSocket): void {
    try {
      signedInAs(service, tokenHash);
    } catch {
      signInOf.delete(socket);
      socket.close(POLICY_VIOLATION, "The sign-in has ended.");
    }
  }

  function tell(topic: Topic): void {
    gathering.delete(topic);
    for (const socket of signInOf.keys()) sendFrame(socket, { type: "changed", topics: [topic] });
  }

  service.events.after("accessChanged", () => signInOf.forEach(closeIfSignedOut));
  service.events.onChange((topics) => {
    if (signInOf.size === 0) return;
    for (const topic of topics) {
      if (!gathering.has(topic)) setTimeout(tell, GATHER_MS[topic], topic).unref();
      gathering.add(topic);
    }
  });

  app.get(
    "/v1/events",
    {
      websocket: true,
      config: { access: EVERYONE },
      schema: { summary: "A WebSocket that tells a page what to fetch again" },
    },
    (socket, { person: { tokenHash } }) => {
      signInOf.set(socket, tokenHash);
      socket.on("close", () => signInOf.delete(socket));
      // It only tells, so whatever arrives is a mistake.
      socket.on("message", () => socket.close(POLICY_VIOLATION));
      keepAlive(socket, () => closeIfSignedOut(tokenHash, socket));
    },
  );
}
