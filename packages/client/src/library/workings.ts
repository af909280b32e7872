// What the adapters for frameworks need of a client, and its users do not.
import { type JsonObject, type Outcome, SaysoError } from "@sayso/protocol";
import type { Gate } from "../gate.ts";
import type { CallOptions, Permit, Refusal, Sayso } from "./types.ts";

/** Leave to run one call once, with these arguments. */
export interface Ticket extends Permit {
  arguments: JsonObject;
  report(outcome: Outcome): void;
}

export interface Workings {
  gate: Gate;
  project: string | undefined;
  defaults: Pick<CallOptions, "holdSeconds" | "onHold" | "run">;
  ask(tool: string, args: unknown, options: CallOptions): Promise<Ticket | Refusal>;
}

export const WORKINGS = new WeakMap<Sayso, Workings>();

export function workingsOf(sayso: Sayso): Workings {
  const workings = WORKINGS.get(sayso);
  if (!workings) throw new SaysoError("invalid_configuration", "Pass the object that createSayso returned.");
  return workings;
}

export function isTicket(ruling: Ticket | Refusal): ruling is Ticket {
  return "report" in ruling;
}
