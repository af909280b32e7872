import { needsBindings } from "../bindings/bind.ts";
import { describeCall, withFacts } from "../context/describe.ts";
import type { CallInput } from "../question.ts";
import type { SentQuestion } from "./gather.ts";
import type { GateResources } from "./resources.ts";

/** `notes` are the names in the state folder, which is read once for each call. */
type Remembered = Pick<SentQuestion, "history" | "mandate"> & { notes: string[] };

function remembered({ memory, signatures }: GateResources): Remembered {
  const notes = memory.notes.names();
  const history = memory.history.current(notes);
  return { notes, history, mandate: (history.mandate && signatures.keptMandate(history.mandate.hash)) ?? null };
}

/** Describes the call for the mandate that this machine saw last. The service says so if another is in force. */
export async function firstQuestion(
  resources: GateResources,
  input: CallInput,
  signal: AbortSignal,
): Promise<Omit<SentQuestion, "nonce"> & Remembered> {
  const { service, signatures, runs } = resources;
  const run = input.run ? runs.idOf(input.run) : undefined;
  const known = remembered(resources);
  const call = withFacts(input, known.mandate);
  if (!needsBindings(call.call, input, known.mandate?.compiled ?? null, run))
    return { ...known, input, run, call, waited: false };
  // Bindings show files, and only the mandate in force says which of those must stay on this machine.
  await signatures.mandate((await service.agent(signal)).mandate?.hash ?? null, known.history, signal);
  const current = remembered(resources);
  return { ...current, input, run, call: await describeCall(input, current.mandate, run), waited: false };
}
