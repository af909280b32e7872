import { at, type Message, partsOf, requestKeyOf } from "../messages/message.ts";
import { Undelivered } from "./endpoint.ts";
import { INITIALIZED } from "./session.ts";
import { type Listener, OPEN_MS, SessionGone, SseSession, type Unanswered } from "./sse-session.ts";

/** The older SSE transport. It opens a new session when the last has ended, and repeats the client's handshake there. */
export class Sse {
  inUse: boolean;
  private readonly listener: Listener;
  private session: Promise<SseSession> | undefined;
  private handshake: Message | undefined;

  constructor(listener: Listener, inUse: boolean) {
    this.listener = listener;
    this.inUse = inUse;
  }

  /** For a server that has refused the handshake of Streamable HTTP. */
  async detect(): Promise<boolean> {
    this.inUse = await this.current().then(Boolean, () => false);
    return this.inUse;
  }

  async carry(message: Message, awaited: Unanswered, signal: AbortSignal, mayRenew = true): Promise<void> {
    const session = await this.current();
    try {
      await session.carry(message, awaited, this.listener.deliver, signal);
    } catch (error) {
      if (!(error instanceof SessionGone && mayRenew)) throw error;
      return this.carry(message, awaited, signal, false);
    }
    if (at(message.value, "method") === "initialize") this.handshake = message;
  }

  private async current(): Promise<SseSession> {
    const known = this.session;
    const session = await known?.catch(() => undefined);
    if (session && !session.ended) return session;
    if (this.session === known) this.session = this.open();
    return this.session as Promise<SseSession>;
  }

  private async open(): Promise<SseSession> {
    const session = new SseSession(this.listener);
    await session.open();
    try {
      for (const message of this.handshake ? [this.handshake, INITIALIZED] : []) {
        const awaited = new Set(partsOf(message).flatMap((part) => requestKeyOf(part) ?? []));
        await session.carry(message, awaited, () => {}, AbortSignal.timeout(OPEN_MS));
      }
      return session;
    } catch {
      session.end();
      throw new Undelivered("The server lost its session, and refused a new one.", false);
    }
  }
}
