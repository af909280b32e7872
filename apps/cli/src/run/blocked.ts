// What the agent reads when the sandbox has stopped something. Programs only report an error number, so their output
// is searched for its names.
import { basename } from "node:path";
import { Writable } from "node:stream";
import { listOf } from "../shared/words.ts";
import type { Plan } from "./sandbox/plan.ts";

const SIGNS = {
  write: /Read-only file system|\bEROFS\b|Device or resource busy|\bEBUSY\b/i,
  read: /Permission denied|\bEACCES\b|No such file|\bENOENT\b|cannot open/i,
  socket: /Operation not permitted|\bEPERM\b/i,
  port: /Connection refused|\bECONNREFUSED\b|Failed to connect to (localhost|127\.0\.0\.1)/i,
  process: /No such process/,
  name: /\bEAI_AGAIN\b|Temporary failure in name resolution|Network is unreachable|\bENETUNREACH\b/i,
};
const ANY_SIGN = new RegExp(
  Object.values(SIGNS)
    .map(({ source }) => source)
    .join("|"),
  "i",
);
const LONGEST_LINE = 500;
const MOST_LINES = 200;

const HOW_TO_ASK = "If a command must do that, run `sayso-outside COMMAND…`, which asks the owner.";

/** Collects the lines of a command's output that may tell of the sandbox. */
export class BlockedSigns {
  private readonly lines: string[] = [];

  /** Passes everything on to `target`. */
  watch(target: Writable): Writable {
    return new Writable({
      write: (chunk: Buffer, _encoding, done) => {
        const text = this.lines.length < MOST_LINES ? chunk.toString("latin1") : "";
        if (ANY_SIGN.test(text)) {
          this.lines.push(
            ...text
              .split("\n")
              .filter((line) => ANY_SIGN.test(line))
              .map((line) => line.slice(0, LONGEST_LINE)),
          );
        }
        target.write(chunk, () => done());
      },
    });
  }

  explain({ writable, hidden, sealed }: Plan): string[] {
    const linesWith = (sign: RegExp): string[] => this.lines.filter((line) => sign.test(line));
    const unreadable = [...hidden, ...sealed].filter((path) =>
      linesWith(SIGNS.read).some((line) => line.includes(sealed.includes(path) ? path : basename(path))),
    );
    const notes = [
      linesWith(SIGNS.write).length > 0 &&
        `Commands can write only in ${listOf([...writable, "/tmp"])}, and never to settings or hooks, git's included.`,
      unreadable.length > 0 && `The mandate hides ${listOf(unreadable, 5)}.`,
      linesWith(SIGNS.socket).some((line) => /sock|listen/i.test(line)) &&
        "Commands cannot open Unix sockets, such as Docker's.",
      linesWith(SIGNS.port).length > 0 &&
        "localhost has only the servers that this run started, and the ports that the mandate lists.",
      linesWith(SIGNS.process).length > 0 &&
        "Commands can stop only this run's processes, by `$!`, `pgrep` or `pkill`.",
      linesWith(SIGNS.name).length > 0 && "Other hosts are reached only through the proxy in $HTTPS_PROXY.",
    ].filter((note) => note !== false);
    return notes.length > 0 ? [`This ran in Sayso's sandbox. ${notes.join(" ")} ${HOW_TO_ASK}`] : [];
  }
}
