/** Roughly, characters compared. */
const WORK_PER_CALL = 128 * 2 ** 20;

/** Bounds the work on one call. It counts steps, not time, so that every machine reaches the same verdict. */
export class Budget {
  #left = WORK_PER_CALL;
  #refused = false;
  readonly #onWork: ((work: number) => void) | undefined;

  constructor(onWork?: (work: number) => void) {
    this.#onWork = onWork;
  }

  /** False if the work must not be done: its result is then unknown. */
  spend(work: number): boolean {
    if (work > this.#left) {
      this.#refused = true;
      return false;
    }
    this.#onWork?.(work);
    this.#left -= work;
    return true;
  }

  /** For work that was done before its size was known. False once nothing is left. */
  charge(work: number): boolean {
    this.#onWork?.(work);
    this.#left -= work;
    return !this.exhausted;
  }

  /** For work that has a bound of its own. It costs nothing here, so it changes no verdict. */
  reportUncharged(work: number): void {
    this.#onWork?.(work);
  }

  /** Whether some work was left undone. */
  get fellShort(): boolean {
    return this.#refused || this.exhausted;
  }

  get exhausted(): boolean {
    return this.#left <= 0;
  }
}
