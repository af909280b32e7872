const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const OPENERS = [0x5b, 0x7b];
const CLOSERS = [0x5d, 0x7d];
const LONGEST_OUTLINE = 64 * 1024;

/**
 * Reads a JSON message of any size in pieces and keeps only its outermost level, with everything nested emptied.
 * That finds the id of a message that is refused unread, wherever the id stands, so that its sender gets an answer.
 */
export class Skimmer {
  private readonly kept: number[] = [];
  private depth = 0;
  private keptDepth = 1;
  private inString = false;
  private escaped = false;

  add(bytes: Uint8Array): this {
    for (let at = 0; at < bytes.length && this.kept.length < LONGEST_OUTLINE; at++) {
      const byte = bytes[at] as number;
      const depthBefore = this.depth;
      if (this.escaped) this.escaped = false;
      else if (this.inString) {
        this.escaped = byte === BACKSLASH;
        this.inString = byte !== QUOTE;
      } else if (byte === QUOTE) this.inString = true;
      else if (CLOSERS.includes(byte)) this.depth--;
      else if (OPENERS.includes(byte)) {
        // A batch's members are one level further in.
        if (this.depth++ === 0 && byte === OPENERS[0]) this.keptDepth = 2;
      }
      if (depthBefore <= this.keptDepth || this.depth <= this.keptDepth) this.kept.push(byte);
    }
    return this;
  }

  /** `undefined` if even the outermost level is not JSON. */
  outline(): unknown {
    try {
      return JSON.parse(new TextDecoder().decode(Uint8Array.from(this.kept)));
    } catch {
      return undefined;
    }
  }
}
