import { subscribe } from "node:diagnostics_channel";

const LONGEST_DELAY_MS = 50;

let accepted = 0;
subscribe("net.server.socket", () => accepted++);

/**
 * Runs work in a later turn of the event loop. Node accepts one connection a turn, so long work in every turn would
 * leave a newcomer behind a flood's connections for seconds. While they keep coming in, the work waits a little.
 */
export function inLaterTurn(work: () => void): void {
  const latest = performance.now() + LONGEST_DELAY_MS;
  const check = (acceptedBefore: number): void => {
    if (accepted > acceptedBefore && performance.now() < latest) setImmediate(check, accepted);
    else work();
  };
  setImmediate(check, accepted);
}

export function laterTurn(): Promise<void> {
  return new Promise(inLaterTurn);
}
