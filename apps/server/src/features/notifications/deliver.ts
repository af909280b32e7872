import type { News, NotificationEvent } from "@sayso/protocol/api";
import type { Answer, Outgoing } from "../../network/post.ts";
import type { Destination } from "../../stores/destinations.ts";
import { ntfyMessage } from "./formats/ntfy.ts";
import { pushMessage } from "./formats/push.ts";
import { slackMessage } from "./formats/slack.ts";
import { webhookMessage } from "./formats/webhook.ts";
import type { NotificationService } from "./service.ts";

export interface Attempt {
  state: "delivered" | "failing" | "gone";
  problem: string | null;
  retryAfter?: string;
}

/** Sends one notification once. It never rejects, and nothing it returns holds the address or a secret. */
export async function attempt(
  service: NotificationService,
  to: Destination,
  event: NotificationEvent,
  id: string,
): Promise<Attempt> {
  try {
    return readAnswer(to, await service.network(messageFor(service, to, event, id), service.stopping));
  } catch (error) {
    return { state: "failing", problem: (error as Error).message };
  }
}

/** From within a write job. */
export function recordAttempt(service: NotificationService, to: Destination, { state, problem }: Attempt): void {
  service.stores.destinations.saveDelivery(to.id, { state, problem, triedAt: service.clock() });
  if (state === "gone") service.stores.destinations.drop(to);
  service.events.changed("people");
  if (problem && problem !== to.problem) {
    service.writer.afterCommit(() =>
      service.logger.warn({ id: to.id, kind: to.kind, problem }, "A notification failed"),
    );
  }
}

function messageFor(service: NotificationService, to: Destination, event: NotificationEvent, id: string): Outgoing {
  // Only webhooks are queued anything else.
  const news = event as News;
  switch (to.kind) {
    case "push":
      return pushMessage(to, news, service.stores.destinations.readPushKey(), service.config.publicUrl);
    case "ntfy":
      return ntfyMessage(to, news);
    case "slack":
      return slackMessage(to, news);
    case "webhook":
      return webhookMessage(to, event, id, service.clock());
  }
}

function readAnswer({ kind }: Destination, { status, retryAfter }: Answer): Attempt {
  if (status >= 200 && status < 300) return { state: "delivered", problem: null };
  const answered = `${kind === "push" ? "The push service" : "The receiver"} answered ${status}`;
  if (status === 410 || (status === 404 && kind === "push")) {
    return { state: "gone", problem: `${answered}: the address no longer exists.` };
  }
  const isRedirect = status >= 300 && status < 400;
  return {
    state: "failing",
    problem: isRedirect ? `${answered}, and redirects are not followed.` : `${answered}.`,
    retryAfter,
  };
}
