import { Bot } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink, Notice } from "../ui/index.ts";
import { progress, startPath } from "./progress.ts";

/** The way back to an agent's setup from the inbox. */
export function Unfinished(): ReactNode {
  const kept = progress.use();
  if (!kept) return null;
  const hasEnded = kept.trial?.state === "ended";
  const back = (
    <ButtonLink href={startPath(kept.agentId)} size="small">
      {hasEnded ? "See how it went" : "Back to the setup"}
    </ButtonLink>
  );
  return (
    <Notice
      icon={Bot}
      title={hasEnded ? "The trial call has its answer" : "You are setting up an agent"}
      action={back}
    />
  );
}
