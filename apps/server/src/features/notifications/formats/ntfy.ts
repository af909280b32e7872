import { SaysoError } from "@sayso/protocol";
import type { News } from "@sayso/protocol/api";
import type { Outgoing } from "../../../network/post.ts";
import type { Destination } from "../../../stores/destinations.ts";
import { wordingOf } from "./wording.ts";

export function splitTopic(address: URL): { server: URL; topic: string } {
  const [, base, topic] = /^(.*\/)([\w-]{1,64})\/?$/.exec(address.pathname) ?? [];
  if (!base || !topic) {
    throw new SaysoError("invalid_address", "An ntfy address ends in its topic, as in https://ntfy.sh/my-topic.");
  }
  const server = new URL(address);
  server.pathname = base;
  return { server, topic };
}

/** Published as JSON to the server's root, so that no name ever goes into a header. */
export function ntfyMessage(channel: Destination, event: News): Outgoing {
  const { server, topic } = splitTopic(new URL(channel.url));
  const { title, body } = wordingOf(event);
  const priority = event.type.startsWith("mandate.") ? 3 : 4;
  return {
    url: server,
    reach: "private",
    headers: {
      "content-type": "application/json",
      ...(channel.secret && { authorization: `Bearer ${channel.secret}` }),
    },
    body: JSON.stringify({ topic, title, message: body, click: event.data.url, priority }),
  };
}
