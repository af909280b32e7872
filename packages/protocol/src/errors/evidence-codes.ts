/** Why a receipt, a piece of evidence or an export does not verify. */
export type EvidenceErrorCode =
  | "unsupported_version"
  | "invalid_log_key"
  | "invalid_checkpoint"
  | "bad_checkpoint_signature"
  | "invalid_receipt"
  | "bad_inclusion_proof"
  | "bad_consistency_proof"
  | "invalid_entry"
  | "invalid_statement"
  | "fingerprint_mismatch";
