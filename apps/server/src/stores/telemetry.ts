export interface TelemetryStore {
  /** The log index from which decisions have yet to reach the collector. `undefined` until one is first set up. */
  readNext(): number | undefined;
  saveNext(next: number): void;
}
