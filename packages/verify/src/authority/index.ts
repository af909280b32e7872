export { checkApprovals, usableUntil } from "./approvals.ts";
export { verifyAssertion } from "./assertion.ts";
export { type Authority, verifyAuthority } from "./authority.ts";
export type { VerifiedStatement } from "./roster.ts";
