import { type Call, canonicalJson, compareNumbers, isJsonNumber, type JsonNumber } from "@sayso/protocol";
import { namesRecord, namesTarget, onlyLooks } from "../suggest/argument-roles.ts";
import type { Argument } from "../suggest/argument-tests.ts";
import type { Condition, Limit } from "../types.ts";
import type { Habit } from "./habit.ts";
import { accepted, makeRoom, sum, type Tally } from "./tally.ts";

const MOST_ROWS = 200;
const MOST_COLUMNS = 60;
const MOST_DAYS = 400;
/** This many different values of an argument are no coincidence. */
const VARIETY = 3;

/** How much a rule says about an argument. */

type Level = "exact" | "kind" | "free";

type Cell = Pick<Argument, "exact" | "kind">;

interface Row {
  cells: Map<string, Cell>;
  tally: Tally;
  /** How many calls on each day. */
  days: Map<number, number>;
}

interface Column {
  level: Level;
  /** It says what the tool does, so no amount of variety frees it. */
  fixed: boolean;
}

/** Calls that differ only in a number share a row, whose range grows. */
const keyOf = (test: Condition | undefined): string =>
  test?.max === undefined ? canonicalJson(test ?? null) : "range";

const pick = (a: JsonNumber, b: JsonNumber, sign: number): JsonNumber => (sign * compareNumbers(a, b) >= 0 ? a : b);

function joinCells(a: Cell, b: Cell | undefined): Cell {
  const [mine, theirs] = [a.kind, b?.kind];
  if (mine?.min === undefined || mine.max === undefined || theirs?.min === undefined || theirs.max === undefined)
    return a;
  return { ...a, kind: { arg: mine.arg, min: pick(mine.min, theirs.min, -1), max: pick(mine.max, theirs.max, 1) } };
}

function joinRows(a: Row, b: Row): Row {
  // Once any of them has run, a question that nobody answered stretches no range.
  const [first, second] = accepted(a.tally) > 0 || accepted(b.tally) === 0 ? [a, b] : [b, a];
  const stretches = accepted(second.tally) > 0 || accepted(first.tally) === 0;
  for (const [arg, cell] of stretches ? first.cells : []) first.cells.set(arg, joinCells(cell, second.cells.get(arg)));
  for (const [day, count] of second.days) first.days.set(day, count + (first.days.get(day) ?? 0));
  makeRoom(first.days, MOST_DAYS, (count) => count);
  return { ...first, tally: sum(a.tally, b.tally) };
}

/** 7 as 7, 23 as 30 and 410 as 500. */
function roundedUp(count: number): number {
  const step = 10 ** Math.floor(Math.log10(count));
  return Math.ceil(count / step) * step;
}

/**
 * What the calls of one tool share. Each argument is a column that starts at its exact values. One whose values keep
 * changing rises to their kind, and then to anything. Rows merge as it does, which also bounds the table.
 */
export class ToolTable {
  calls = 0;
  readonly #names: Pick<Call, "server" | "tool">;
  readonly #columns = new Map<string, Column>();
  #rows = new Map<string, Row>();

  constructor({ server, tool }: Call) {
    this.#names = { server, tool };
  }

  add(values: Argument[], tally: Tally, day: number): void {
    if (this.#columns.size + values.filter(({ arg }) => !this.#columns.has(arg)).length > MOST_COLUMNS) return;
    const cells = new Map<string, Cell>();
    for (const { arg, role, value, exact, kind } of values) {
      const isPlace = kind !== undefined && !kind.matches;
      const column = this.#columns.get(arg) ?? { level: isPlace ? "kind" : "exact", fixed: false };
      this.#columns.set(arg, { ...column, fixed: column.fixed || role === "operation" || isPlace });
      const isMeasure = isJsonNumber(value) && role === "other" && !namesTarget(arg);
      cells.set(arg, { exact, kind: kind ?? (isMeasure ? { arg, min: value, max: value } : undefined) });
    }
    this.calls++;
    this.#put({ cells, tally, days: new Map([[day, 1]]) });
    if (this.#rows.size < MOST_ROWS) return;
    this.#generalise();
    makeRoom(this.#rows, MOST_ROWS, (row) => row.tally.calls);
  }

  habits(): Habit[] {
    this.#generalise();
    const varieties = new Map([...this.#columns.keys()].map((arg) => [arg, this.#counts(arg).size]));
    const byVariety = (a: Condition, b: Condition): number => (varieties.get(b.arg) ?? 0) - (varieties.get(a.arg) ?? 0);
    return [...this.#rows.values()].map((row) => {
      const when = [...row.cells].flatMap(([arg, cell]) => this.#testOf(arg, cell) ?? []).sort(byVariety);
      const limit = this.#limitFor(row);
      const topic = when.length > 0 || limit ? this.#names.tool : this.#names.server;
      return { topic, scope: { ...this.#names, when, ...(limit && { limit }) }, tally: row.tally };
    });
  }

  /** A rule that leaves open who receives something, or how much, gets twice the calls of its busiest day. */
  #limitFor({ cells, days }: Row): Limit | undefined {
    const isOpen = [...cells].some(([arg, cell]) => {
      const test = this.#testOf(arg, cell);
      return test ? test.matches !== undefined || test.min === 0 : namesTarget(arg);
    });
    if (!isOpen || onlyLooks(this.#names.tool)) return undefined;
    return { per: "24h", calls: roundedUp(2 * Math.max(...days.values())) };
  }

  #testOf(arg: string, cell: Cell | undefined, level = this.#columns.get(arg)?.level): Condition | undefined {
    if (level === "free") return undefined;
    return level === "kind" ? (cell?.kind ?? cell?.exact) : (cell?.exact ?? cell?.kind);
  }

  #put(row: Row): void {
    const tests = [...row.cells].map(([arg, cell]) => [arg, this.#testOf(arg, cell)] as const);
    const key = tests
      .flatMap(([arg, test]) => (test ? [arg + keyOf(test)] : []))
      .sort()
      .join();
    const known = this.#rows.get(key);
    this.#rows.set(key, known ? joinRows(known, row) : row);
  }

  /** How many calls pass each test of a column. */
  #counts(arg: string, level?: Level): Map<string, number> {
    const counts = new Map<string, number>();
    for (const { cells, tally } of this.#rows.values()) {
      const test = this.#testOf(arg, cells.get(arg), level);
      if (test) counts.set(keyOf(test), tally.calls + (counts.get(keyOf(test)) ?? 0));
    }
    return counts;
  }

  #levelFor(arg: string, { level, fixed }: Column): Level {
    if (level === "free" || (fixed && level === "exact")) return level;
    const [now, kinds] = [this.#counts(arg), this.#counts(arg, "kind")];
    const shared = now.size >= VARIETY && kinds.size <= now.size - (VARIETY - 1) ? kinds : undefined;
    const counts = [...(shared ?? now).values()];
    const lone = counts.filter((count) => count === 1).length;
    const keepsChanging = lone >= VARIETY && 2 * lone > counts.reduce((total, count) => total + count, 0);
    // The rule for calls without an argument would allow it with any value anyway.
    const isOptional = [...this.#rows.values()].some(({ cells }) => !cells.has(arg));
    const isDetail = namesRecord(arg) || onlyLooks(this.#names.tool) || (isOptional && !namesTarget(arg));
    if (!fixed && (isDetail || keepsChanging || counts.length >= MOST_ROWS / 4)) return "free";
    return shared ? "kind" : level;
  }

  #generalise(): void {
    for (const [arg, column] of this.#columns) column.level = this.#levelFor(arg, column);
    const rows = this.#rows;
    this.#rows = new Map();
    for (const row of rows.values()) this.#put(row);
  }
}
