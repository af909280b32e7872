import type { ChannelKind } from "@sayso/protocol/api";
import { Hash, type LucideIcon, Megaphone, Webhook } from "lucide-react";

export const CHANNEL_KINDS: Record<ChannelKind, { name: string; icon: LucideIcon; example: string; hint: string }> = {
  ntfy: {
    name: "ntfy",
    icon: Megaphone,
    example: "https://ntfy.sh/a-topic-nobody-can-guess",
    hint: "The server and the topic. On a public server, anyone who knows the topic can read it.",
  },
  slack: {
    name: "Slack",
    icon: Hash,
    example: "https://hooks.slack.com/services/…",
    hint: "An incoming webhook of Slack, or of a chat server that takes its format.",
  },
  webhook: {
    name: "Webhook",
    icon: Webhook,
    example: "https://example.com/hooks/sayso",
    hint: "Gets JSON, signed as Standard Webhooks. The secret comes next.",
  },
};
