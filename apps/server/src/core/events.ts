import { EventEmitter } from "node:events";
import type { Topic } from "@sayso/protocol/api";
import type { ProposalRow } from "../stores/proposals.ts";
import type { RequestRow } from "../stores/requests.ts";
import type { RunRow } from "../stores/runs.ts";
import type { Writer } from "./scheduling/writer.ts";

interface Happenings {
  requestOpened: { request: RequestRow; agentName: string };
  /** Its state is another than before. */
  requestMoved: { request: RequestRow };
  proposed: { proposal: ProposalRow };
  runEnded: { run: RunRow };
  /** A person, a passkey or a sign-in ended, or a role changed. */
  accessChanged: undefined;
  /** A checkpoint showed that the data went back in time, with no `sayso restore`. */
  rolledBack: undefined;
  decided: { verdict: "allow" | "deny" | "hold" };
}

/** Lets features react to the core without the core importing them. */
export class Events {
  private readonly writer: Writer;
  private readonly inTransaction = new EventEmitter();
  private readonly committed = new EventEmitter();

  constructor(writer: Writer) {
    this.writer = writer;
  }

  /** The listener runs inside the write job, so what it stores is committed with the cause. */
  during<Name extends keyof Happenings>(name: Name, listener: (detail: Happenings[Name]) => void): void {
    this.inTransaction.on(name, listener);
  }

  after<Name extends keyof Happenings>(name: Name, listener: (detail: Happenings[Name]) => void): void {
    this.committed.on(name, listener);
  }

  /** From within a write job. */
  announce<Name extends keyof Happenings>(name: Name, detail: Happenings[Name]): void {
    this.inTransaction.emit(name, detail);
    if (this.committed.listenerCount(name) > 0) this.writer.afterCommit(() => this.committed.emit(name, detail));
  }

  /** Tells open pages what to fetch again. They are told a moment later, so a write job may call it too. */
  changed(...topics: Topic[]): void {
    this.committed.emit("changed", topics);
  }

  onChange(listener: (topics: Topic[]) => void): void {
    this.committed.on("changed", listener);
  }
}
