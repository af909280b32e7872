/** Why a client blocked a call that the service did not deny. */
export type ClientErrorCode =
  | "key_missing"
  | "service_unreachable"
  | "service_silent"
  | "unexpected_answer"
  | "receipt_mismatch"
  | "not_authorised"
  | "approval_replayed"
  | "path_changed"
  | "binding_changed"
  | "cannot_bind"
  | "gate_lost"
  | "agent_not_found"
  | "hooks_disabled"
  | "sandbox_unavailable"
  | "ambiguous_message";
