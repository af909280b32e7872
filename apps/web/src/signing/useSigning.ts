import { canonicalJson, type StatementOf } from "@sayso/protocol";
import type { Draft, DraftInput, Signed } from "@sayso/protocol/api";
import { type PublicKeyCredentialRequestOptionsJSON, startAuthentication } from "@simplewebauthn/browser";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, hasCode, refresh } from "../api/index.ts";
import { checkDraft, Mismatch, sameJson } from "./check-draft.ts";
import { wasCancelled } from "./passkey-errors.ts";

/** A draft lasts ten minutes. This leaves time for the prompt. */
const FRESH_MS = 7 * 60_000;

export interface SigningOptions<Shown> {
  /** Whether the statement matches the screen, in what the input alone does not fix: call hashes, a passkey. */
  matches?(statement: Shown): boolean;
  /** A new value drafts again: for what the service adds to the statement by itself. */
  revision?: string | number;
  /** `false` drafts nothing before the tap. */
  prefetch?: boolean;
  /** Says why drafting failed only after a tap, where a notice that came by itself would move things. */
  quiet?: boolean;
  onSigned?(signed: Signed, statement: Shown): void;
}

export interface Signing<Shown = unknown> {
  /** Parsed from the text that will be signed. Draw from this. */
  statement: Shown | undefined;
  /** Call it straight from a tap: Safari refuses a prompt that starts later. */
  sign(): void;
  disabled: boolean;
  busy: boolean;
  error: Error | null;
  /** The person closed the prompt. That is not an answer, and they can try again. */
  cancelled: boolean;
}

type Progress = { key: string; busy?: boolean; cancelled?: boolean; error?: Error };

/** The one ceremony behind everything that a person signs. A `null` input means that there is nothing to sign yet. */
export function useSigning<Input extends DraftInput>(
  input: Input | null,
  { matches, revision, prefetch = true, quiet, onSigned }: SigningOptions<StatementOf<Input["type"]>> = {},
): Signing<StatementOf<Input["type"]>> {
  type Shown = StatementOf<Input["type"]>;
  const key = canonicalJson([input, revision ?? null]);
  const [latest, setProgress] = useState<Progress>({ key });
  const progress: Progress = latest.busy || latest.key === key ? latest : { key };

  const drafted = useQuery({
    queryKey: ["draft", key],
    queryFn: async () => {
      const draft = await api.post<Draft>("/v1/statements", input);
      return { draft, statement: checkDraft(draft, input as Input, location.origin) as Shown, spent: false };
    },
    enabled: input !== null && prefetch && !progress.busy,
    staleTime: ({ state }) => (state.data?.spent ? 0 : FRESH_MS),
    refetchInterval: FRESH_MS,
    structuralSharing: false,
    gcTime: 0,
  });

  const differs = (statement: Shown): boolean => matches?.(statement) === false;
  const mismatch = (): Error => new Mismatch("the statement differs from what this page shows");
  const shown = drafted.data?.statement;

  async function freshDraft(): Promise<NonNullable<typeof drafted.data>> {
    const { data, error } = await drafted.refetch({ cancelRefetch: false });
    if (error || !data) throw error;
    if (shown && !sameJson(shown.content, data.statement.content)) {
      throw new Error("This changed while you were reading. Look again before you sign.");
    }
    return data;
  }

  async function sign(): Promise<void> {
    if (!input || progress.busy) return;
    setProgress({ key, busy: true });
    try {
      const isFresh = !drafted.error && !drafted.isFetching && Date.now() - drafted.dataUpdatedAt < FRESH_MS;
      const ready = isFresh && drafted.data && !drafted.data.spent ? drafted.data : await freshDraft();
      if (differs(ready.statement)) throw mismatch();
      const optionsJSON = ready.draft.options as unknown as PublicKeyCredentialRequestOptionsJSON;
      const response = await startAuthentication({ optionsJSON });
      ready.spent = true;
      const signed = await api.post<Signed>(`/v1/statements/${ready.draft.id}/signature`, { response });
      onSigned?.(signed, ready.statement);
      await refresh();
      setProgress({ key });
    } catch (error) {
      if (wasCancelled(error)) return setProgress({ key, cancelled: true });
      const expired = hasCode(error, "statement_expired");
      setProgress({
        key,
        error: expired ? new Error("That took too long, so nothing was signed. Try again.") : (error as Error),
      });
      refresh();
    }
  }

  const refused = shown && differs(shown) ? mismatch() : drafted.error instanceof Mismatch ? drafted.error : null;
  // A draft after a signature may well be refused, and nobody asked for it.
  const draftError = quiet || drafted.data?.spent ? null : drafted.error;
  return {
    statement: refused ? undefined : shown,
    sign,
    disabled: input === null || refused !== null,
    busy: progress.busy ?? false,
    error: refused ?? progress.error ?? draftError,
    cancelled: progress.cancelled ?? false,
  };
}
