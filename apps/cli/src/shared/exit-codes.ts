/** How `exec` and `run` end when the program's own status is not the answer. The numbers are those of sysexits.h. */
export const [UNDECIDED, WAITING, REFUSED] = [69, 75, 77];

/** The codes of a refusal that somebody meant. Every other is a failure to decide. */
const MEANT = new Set([
  ...["denied_by_mandate", "denied_by_owner", "answered_by_owner", "approval_used", "request_expired"],
  ...["frozen", "run_stopped", "agent_revoked", "hooks_disabled", "binding_changed", "path_changed"],
]);

export function exitCodeFor(refusalCode: string): number {
  if (refusalCode === "pending") return WAITING;
  return MEANT.has(refusalCode) ? REFUSED : UNDECIDED;
}
