import type { Permission } from "@sayso/client";
import { canonicalJson, isJsonObject, type Json, type JsonObject, sha256Hex } from "@sayso/protocol";

const OPEN_MS = 3600_000;
const MOST_OPEN = 1000;

interface Expected {
  call: string;
  state: Json | undefined;
  questions: string[];
  permission: Permission;
  until: number;
}

export function isContinuation(params: JsonObject): boolean {
  return params.requestState !== undefined || params.inputResponses !== undefined;
}

function identify(params: JsonObject): string {
  return sha256Hex(canonicalJson([params.name, params.arguments ?? {}]));
}

/** One permission covers a chain of round trips: each `input_required` that we relayed admits one answer to it. */
export class Continuations {
  private readonly expected = new Set<Expected>();
  private readonly abandoned: (permission: Permission) => void;

  constructor(abandoned: (permission: Permission) => void) {
    this.abandoned = abandoned;
  }

  expect(params: JsonObject, { requestState, inputRequests }: JsonObject, permission: Permission): void {
    this.expected.add({
      call: identify(params),
      state: requestState ?? undefined,
      questions: isJsonObject(inputRequests) ? Object.keys(inputRequests) : [],
      permission,
      until: Date.now() + OPEN_MS,
    });
    this.dropWhile(() => this.expected.size > MOST_OPEN);
  }

  take(params: JsonObject): Permission | undefined {
    if (!isContinuation(params)) return undefined;
    this.dropWhile(({ until }) => until < Date.now());
    const call = identify(params);
    const responses = params.inputResponses ?? {};
    if (!isJsonObject(responses)) return undefined;
    for (const expected of this.expected) {
      if (expected.call !== call || expected.state !== (params.requestState ?? undefined)) continue;
      if (!Object.keys(responses).every((key) => expected.questions.includes(key))) continue;
      this.expected.delete(expected);
      return expected.permission;
    }
    return undefined;
  }

  close(): void {
    this.dropWhile(() => true);
  }

  private dropWhile(isOver: (oldest: Expected) => boolean): void {
    for (const expected of this.expected) {
      if (!isOver(expected)) return;
      this.expected.delete(expected);
      this.abandoned(expected.permission);
    }
  }
}
