const WIDTH = 30;
const REDRAW_MS = 100;
const CLEAR_LINE = "\r\x1b[K";

export interface Terminal {
  isTTY?: boolean;
  write(text: string): unknown;
}

/** A bar on a terminal, and nothing in a pipe or a log. */
export class Progress {
  private readonly terminal: Terminal | undefined;
  private readonly total: number;
  private done = 0;
  private drawnAt = 0;

  /** `total` is in bytes, or 0 where it is not known. */
  constructor(terminal: Terminal, total: number) {
    this.terminal = terminal.isTTY ? terminal : undefined;
    this.total = total;
  }

  advance(bytes: number): void {
    this.done += bytes;
    if (!this.terminal || Date.now() - this.drawnAt < REDRAW_MS) return;
    this.drawnAt = Date.now();
    const share = Math.min(this.done / this.total, 1);
    const bar = `${"█".repeat(Math.round(share * WIDTH)).padEnd(WIDTH, "░")} ${Math.floor(share * 100)}% `;
    this.terminal.write(`${CLEAR_LINE}Verifying ${this.total > 0 ? bar : ""}${(this.done / 1e6).toFixed(1)} MB`);
  }

  clear(): void {
    this.terminal?.write(CLEAR_LINE);
  }
}
