import { boundPart, type Call, canonicalJson, type HashedCall, type JsonObject } from "@sayso/protocol";
import type { HeldRequest } from "@sayso/protocol/api";
import { useMemo } from "react";
import { checkCall } from "../calls/index.ts";

/** Longer calls are read, and answered, on a page of their own. */
const LONGEST_IN_A_LIST = 12_000;

/** A request whose calls match their hashes. Only this can be approved. */
export interface Readable {
  kind: "readable";
  asked: HashedCall;
  /** What would run instead, after an approver's edit. */
  edited: HashedCall | null;
}

export type Reading = Readable | { kind: "long" | "erased" | "mismatch" };

/** What is shown of a binding folds away, so it does not count. */
function unfoldedLength({ context, ...call }: Call): number {
  return canonicalJson({ ...call, context: { ...context, bindings: context?.bindings?.map(boundPart) } }).length;
}

export function readRequest(request: HeldRequest, inList: boolean): Reading {
  const { call, callHash, edit, server, tool } = request;
  if (request.callOmitted) return { kind: "long" };
  if (!call || edit?.call === null) return { kind: "erased" };
  const asked = checkCall(call, callHash);
  const edited = edit && checkCall(edit.call as JsonObject, edit.callHash);
  if (!asked || (edit && !edited)) return { kind: "mismatch" };
  // The heading names the tool, so the calls must be to that tool.
  if ([asked, edited].some((each) => each && (each.call.server !== server || each.call.tool !== tool)))
    return { kind: "mismatch" };
  if (inList && unfoldedLength((edited ?? asked).call) > LONGEST_IN_A_LIST) return { kind: "long" };
  return { kind: "readable", asked, edited };
}

/** Hashes again only when the request names other calls, not at each of its changes. */
export function useReading(request: HeldRequest, inList: boolean): Reading {
  const { callHash, edit, server, tool } = request;
  return useMemo(
    () => readRequest(request, inList),
    [callHash, edit?.callHash, server, tool, request.call === null, inList],
  );
}

export function hasApproved({ approvals }: HeldRequest, personId: string): boolean {
  return approvals.some(({ person }) => person.id === personId);
}
