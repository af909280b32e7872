import type { Guard } from "../gating/guard.ts";
import { Relay } from "../gating/relay.ts";
import type { Message } from "../messages/message.ts";
import type { Connect, Upstream } from "../upstream.ts";
import { warn } from "../warn.ts";

const STOP_GRACE_MS = 1000;

/** A stdio server that the listener has started, behind a relay. */
export abstract class Hosted {
  readonly ended: Promise<void>;
  protected readonly relay: Relay;
  protected readonly upstream: Upstream;
  private stopping = false;

  constructor(guard: Guard, connect: Connect) {
    let onEnded = (): void => {};
    this.ended = new Promise((resolve) => {
      onEnded = resolve;
    });
    this.relay = new Relay(guard);
    this.upstream = connect({
      message: (message) => this.deliver(this.relay.fromServer(message)),
      lost: (key, loss) => this.relay.lose(key, loss),
      ended: (why) => {
        if (!this.stopping) warn(why);
        this.relay.loseAll(why);
        onEnded();
      },
    });
  }

  stop(): Promise<void> {
    this.stopping = true;
    this.relay.stopWaiting("all");
    this.upstream.stop(STOP_GRACE_MS);
    return this.ended;
  }

  /** Finds the client that a message of the server's is for. */
  protected abstract deliver(message: Message): void;
}
