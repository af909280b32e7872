import type { Cause } from "@sayso/protocol";
import type { Tone } from "../ui/index.ts";

export interface Label {
  text: string;
  tone: Tone;
}

const REFUSALS: Record<Cause, Label> = {
  mandate: { text: "Denied", tone: "danger" },
  approval: { text: "Denied", tone: "danger" },
  denied_by_owner: { text: "Denied", tone: "danger" },
  answered_by_owner: { text: "Answered", tone: "info" },
  approval_used: { text: "Already used", tone: "neutral" },
  request_expired: { text: "Expired", tone: "neutral" },
  frozen: { text: "Frozen", tone: "danger" },
};

export function labelOf({ verdict, cause }: { verdict: "allow" | "deny" | "hold"; cause: Cause | null }): Label {
  if (verdict === "hold") return { text: "Held", tone: "warn" };
  if (verdict === "deny") return REFUSALS[cause ?? "mandate"];
  return { text: cause === "approval" ? "Approved" : "Allowed", tone: "ok" };
}

export function listed(names: string[]): string {
  return new Intl.ListFormat("en").format(names);
}
