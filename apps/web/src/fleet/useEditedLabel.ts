import type { Agent } from "@sayso/protocol/api";
import { useSearchParams } from "wouter";

/** The label whose page opened this agent's editor, if one did. */
export function useEditedLabel({ labels }: Agent): string | undefined {
  const [parameters] = useSearchParams();
  return labels.find((label) => label === parameters.get("label"));
}
