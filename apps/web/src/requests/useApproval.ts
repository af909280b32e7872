import { type HashedCall, LIMITS, type StatementOf } from "@sayso/protocol";
import type { HeldRequest } from "@sayso/protocol/api";
import { type Signing, sameJson, useSigning } from "../signing/index.ts";
import type { Readable } from "./reading.ts";

export interface Shown {
  request: HeldRequest;
  reading: Readable;
}

interface ApprovalOptions {
  usableForSeconds?: number;
  /** This person's own edit of a single request. */
  edit?: HashedCall;
  prefetch?: boolean;
  onSigned(): void;
}

type Covered = StatementOf<"approval">["content"]["requests"];

const byId = (requests: Covered): Covered => requests.toSorted((a, b) => a.id.localeCompare(b.id));

/** Signs an approval only if it names the hashes that this page computed from the calls that it shows. */
export function useApproval(
  shown: Shown[],
  { usableForSeconds = LIMITS.approvalSeconds, edit, ...options }: ApprovalOptions,
): Signing {
  const expected = byId(
    shown.map(({ request, reading }) => ({
      id: request.id,
      agentId: request.agent.id,
      callHash: reading.asked.hash,
      editedCallHash: (edit ?? reading.edited)?.hash,
    })),
  );
  const requestIds = expected.map(({ id }) => id);
  return useSigning(
    requestIds.length === 0
      ? null
      : { type: "approval", requestIds, usableForSeconds, editedArguments: edit?.call.arguments },
    {
      ...options,
      quiet: !edit,
      revision: expected.map(({ editedCallHash }) => editedCallHash).join(),
      matches: ({ content }) => sameJson(byId(content.requests), expected),
    },
  );
}
