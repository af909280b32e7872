import { setImmediate as nextTurn } from "node:timers/promises";
import { canonicalJson, type Grant, visibleText } from "@sayso/protocol";
import type { ActivityFilter } from "@sayso/protocol/api";
import type { DecisionRow } from "../../stores/decisions.ts";
import { activityView, argumentsIn, searchDecisions, shownCallIndex } from "./activity.ts";
import type { AuditService } from "./service.ts";

const COLUMNS =
  "index,time,agent,server,tool,verdict,cause,people,reason,outcome,call_hash,arguments,edited,asked_arguments";
const ROWS_A_TURN = 100;
/** A spreadsheet's cell holds 32,767 characters. */
const LONGEST_CELL = 32_000;
/** Without it, Excel reads UTF-8 as a local code page. */
const BYTE_ORDER_MARK = "\uFEFF";

/**
 * Someone else's text as a cell that no spreadsheet takes for a formula, number or date. Where lists are separated by
 * semicolons, a spreadsheet starts a new cell at each one, even between quotes.
 */
export function textCell(text: string): string {
  const line = visibleText(text).replace(/;(?=[ "]*[=+@-])/g, ";'");
  const cell = /^([\p{L}{]|$)/u.test(line) ? line : `'${line}`;
  return `"${cell.slice(0, LONGEST_CELL).replaceAll('"', '""')}"`;
}

function argumentsCell({ stores }: AuditService, index: number): string {
  const call = stores.audit.callTextUpTo(index, LONGEST_CELL);
  return textCell(call ? canonicalJson(argumentsIn(call)) : call === null ? "too long for a cell" : "erased");
}

function lineOf(service: AuditService, row: DecisionRow): string {
  const { index, time, server, tool, verdict, cause, reason, outcome, callHash, ...view } = activityView(service, row);
  const names = view.people.map(({ name }) => name).join(", ");
  const cells = [view.agent.name, server, tool, verdict, cause ?? "", names, reason, outcome ?? ""].map(textCell);
  const shown = shownCallIndex(service, row);
  const edit = [view.edited ? "yes" : "", shown === index ? "" : argumentsCell(service, index)];
  return `${[index, time, ...cells, callHash, argumentsCell(service, shown), ...edit].join(",")}\r\n`;
}

export async function* csvChunks(
  service: AuditService,
  grant: Grant,
  filter: ActivityFilter,
  hasLeft: () => boolean,
): AsyncGenerator<string> {
  yield `${BYTE_ORDER_MARK}${COLUMNS}\r\n`;
  let rows: DecisionRow[] = [];
  do {
    rows = await searchDecisions(service, grant, filter, { before: rows.at(-1)?.index, limit: ROWS_A_TURN, hasLeft });
    yield rows.map((row) => lineOf(service, row)).join("");
    await nextTurn();
  } while (rows.length === ROWS_A_TURN);
}
