import type { News } from "@sayso/protocol/api";
import type { Outgoing } from "../../../network/post.ts";
import type { Destination } from "../../../stores/destinations.ts";
import { wordingOf } from "./wording.ts";

function escapeMarkup(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** Slack has no escape for these, so look-alikes keep a name from closing its span, mentioning or linking. */
function asCode(name: string): string {
  return `\`${escapeMarkup(name).replaceAll("`", "ˋ").replaceAll("@", "＠").replaceAll("://", "꞉//")}\``;
}

/** Slack draws the blocks. Its notifications, and the chat servers that copy its format, use `text`. */
export function slackMessage(channel: Destination, event: News): Outgoing {
  const plain = wordingOf(event, escapeMarkup);
  const marked = wordingOf(event, asCode);
  const link = `<${event.data.url}|Open in Sayso>`;
  return {
    url: new URL(channel.url),
    reach: "private",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({
      text: `${marked.title}\n${marked.body}\n${link}`,
      blocks: [
        { type: "section", text: { type: "plain_text", text: `${plain.title}\n${plain.body}`, emoji: false } },
        { type: "section", text: { type: "mrkdwn", text: link, verbatim: true } },
      ],
      unfurl_links: false,
      unfurl_media: false,
    }),
  };
}
