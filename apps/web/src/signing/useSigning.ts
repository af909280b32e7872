import { canonicalJson, type StatementOf } from "@sayso/protocol";
import type { Draft, DraftInput, Signed } from "@sayso/protocol/api";
import { type PublicKeyCredentialRequestOptionsJSON, startAuthentication } from "@simplewebauthn/browser";
import { useQuery } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { api, isSilence, refresh, showChange } from "../api/index.ts";
import { checkDraft, Mismatch, sameJson } from "./check-draft.ts";
import { wasCancelled } from "./passkey-errors.ts";
import { findSigned, submitSignature } from "./submit.ts";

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

interface Progress<Shown> {
  busy?: boolean;
  cancelled?: boolean;
  error?: Error;
  /** Signed, but the service has not said whether the signature arrived. */
  unconfirmed?: { draft: Draft; statement: Shown };
}

/** The one ceremony behind everything that a person signs. A `null` input means that there is nothing to sign yet. */
export function useSigning<Input extends DraftInput>(
  input: Input | null,
  { matches, revision, prefetch = true, quiet, onSigned }: SigningOptions<StatementOf<Input["type"]>> = {},
): Signing<StatementOf<Input["type"]>> {
  type Shown = StatementOf<Input["type"]>;
  const key = canonicalJson([input, revision ?? null]);
  // It outlasts a change of the input, since that change is often what made the attempt fail.
  const [progress, setProgress] = useState<Progress<Shown>>({});
  if (input === null && (progress.error || progress.cancelled) && !progress.unconfirmed) setProgress({});
  const isSigning = useRef(false);

  const drafted = useQuery({
    queryKey: ["draft", key],
    queryFn: async () => {
      const draft = await api.ask<Draft>("/v1/statements", input);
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
    if (!input || isSigning.current) return;
    isSigning.current = true;
    setProgress({ busy: true });
    let sent: Progress<Shown>["unconfirmed"];
    try {
      const isFresh = !drafted.error && !drafted.isFetching && Date.now() - drafted.dataUpdatedAt < FRESH_MS;
      const ready = isFresh && drafted.data && !drafted.data.spent ? drafted.data : await freshDraft();
      if (differs(ready.statement)) throw mismatch();
      const optionsJSON = ready.draft.options as unknown as PublicKeyCredentialRequestOptionsJSON;
      const response = await startAuthentication({ optionsJSON });
      ready.spent = true;
      sent = ready;
      const signed = await submitSignature(ready.draft, response);
      onSigned?.(signed, ready.statement);
      await showChange();
      setProgress({});
    } catch (error) {
      if (wasCancelled(error)) return setProgress({ cancelled: true });
      setProgress({ error: error as Error, unconfirmed: isSilence(error) ? sent : undefined });
      refresh();
    } finally {
      isSigning.current = false;
    }
  }

  // Asked again whenever the log changes or the connection returns.
  const { unconfirmed } = progress;
  const { data: found } = useQuery({
    queryKey: ["log", "signed", unconfirmed?.draft.id],
    queryFn: async () => (unconfirmed && (await findSigned(unconfirmed.draft))) ?? null,
    enabled: unconfirmed !== undefined,
    gcTime: 0,
  });
  useEffect(() => {
    if (!found || !unconfirmed) return;
    setProgress({});
    onSigned?.(found, unconfirmed.statement);
  }, [found]);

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
