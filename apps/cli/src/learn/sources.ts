import { SaysoError, visibleText } from "@sayso/protocol";
import { callLines, readCallLine } from "../check/calls.ts";
import { gitRoot, type Machine } from "../clients/machine.ts";
import { HISTORIES } from "./histories/all.ts";
import type { PastCall } from "./histories/history.ts";
import { bytesOf } from "./histories/records.ts";

const MOST_FAULTS_SHOWN = 10;

const titleOf = (file: string): string => (file === "-" ? "standard input" : file);

/** The calls to learn from: those in the files, or else the installed agents' own history of this project. */
export class Sources {
  /** The files or agents in which calls were found. */
  readonly found = new Set<string>();
  badLines = 0;
  readonly files: string[];
  readonly machine: Machine;

  constructor(files: string[], machine: Machine) {
    this.files = files;
    this.machine = { ...machine, cwd: gitRoot(machine.cwd) ?? machine.cwd };
  }

  async *calls(): AsyncGenerator<PastCall> {
    const named = this.files.map((file) => ({
      title: titleOf(file),
      calls: () => this.#callsIn(file),
    }));
    for (const source of named.length > 0 ? named : HISTORIES) {
      for await (const past of source.calls(this.machine)) {
        this.found.add(source.title);
        yield past;
      }
    }
  }

  async *#callsIn(file: string): AsyncGenerator<PastCall> {
    let number = 0;
    for await (const line of callLines(file === "-" ? process.stdin : bytesOf(file))) {
      number++;
      try {
        const read = readCallLine(line);
        // A line that expects to be stopped is an example of what not to allow.
        if (read) yield { call: read.call, isUnwanted: (read.expect ?? "allow") !== "allow" };
      } catch (error) {
        if (!(error instanceof SaysoError)) throw error;
        if (this.badLines++ >= MOST_FAULTS_SHOWN) continue;
        console.error(`sayso: ${visibleText(`Line ${number} of ${titleOf(file)}: ${error.message}`)} (${error.code})`);
      }
    }
  }
}
