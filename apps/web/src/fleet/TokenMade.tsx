import type { Agent } from "@sayso/protocol/api";
import type { ReactNode } from "react";
import { Notice, plural, Visible } from "../ui/index.ts";
import { namesOf } from "./names.ts";

/** Belongs in every review of a mandate, since signing the first one gives power to whoever holds the token. */
export function TokenMade({ agents }: { agents: Agent[] }): ReactNode {
  const newcomers = agents.filter(({ keyGivenTo, newestVersion }) => keyGivenTo && newestVersion === 0);
  if (newcomers.length === 0) return null;
  const makers = [
    ...new Map(newcomers.flatMap(({ keyGivenTo: maker }) => (maker ? [[maker.id, maker]] : []))).values(),
  ];
  return (
    <Notice tone="warn" title={`This is the first mandate of ${plural(newcomers.length, "agent")} that a token made`}>
      <Visible text={`Whoever holds ${namesOf(makers)} was given the key of ${namesOf(newcomers)}.`} />
    </Notice>
  );
}
