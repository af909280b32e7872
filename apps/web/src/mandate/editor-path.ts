import { withQuery } from "../api/index.ts";

/** The editor, opened at one rule or at the suggestions for one tool. */
export function editorPath(
  agentId: string,
  focus: { rule?: string | null; server?: string; tool?: string } = {},
): string {
  return withQuery(`/agents/${agentId}/mandate`, focus);
}
