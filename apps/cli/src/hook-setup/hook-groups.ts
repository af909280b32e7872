// Settings of the shape `hooks.EVENT[].hooks[]`, which several clients share, or `hooks.EVENT[]` with no groups.
import { isDeepStrictEqual } from "node:util";
import { isTable, parseJsonConfig, type Table, unreadable, valueAt } from "../clients/config-file.ts";
import { addJson, removeJson } from "../clients/splice/json.ts";
import { type HookCommand, readHookCommand } from "./command-line.ts";

export interface OurHandler {
  matcher: unknown;
  handler: Table;
  command: HookCommand;
}

function itemsAt(value: unknown, path: string[]): unknown[] {
  const items = valueAt(value, path);
  return Array.isArray(items) ? items : [];
}

const handlersIn = (group: unknown): unknown[] => (valueAt(group, ["hooks"]) ? itemsAt(group, ["hooks"]) : [group]);

function oursIn(group: unknown): OurHandler[] {
  return handlersIn(group)
    .filter(isTable)
    .flatMap((handler) => {
      const command = (handler.type === "command" || handler === group) && readHookCommand(handler);
      // Without `--client` it is Claude Code's hook, and Claude Code needs a group.
      return command && (handler !== group || command.client)
        ? [{ matcher: valueAt(group, ["matcher"]), handler, command }]
        : [];
    });
}

export function ourHandlers(settings: Table, event: string): OurHandler[] {
  return itemsAt(settings, ["hooks", event]).flatMap(oursIn);
}

const holdsOurs = (group: unknown): boolean => oursIn(group).length > 0;

function groupsOf(file: string, text: string, event: string): unknown[] | undefined {
  const hooks = parseJsonConfig(file, text).hooks;
  if (hooks !== undefined && !isTable(hooks)) throw unreadable(file, 'has a "hooks" that is not an object');
  const groups = hooks?.[event];
  if (groups === undefined || Array.isArray(groups)) return groups;
  throw unreadable(file, `has a "hooks.${event}" that is not a list`);
}

/** Takes our handlers out of one event, and with them any group that they leave empty. */
function withoutOurs(file: string, text: string, event: string): string {
  const groups = groupsOf(file, text, event) ?? [];
  const index = groups.findIndex(holdsOurs);
  if (index === -1) return text;
  const handlers = handlersIn(groups[index]);
  const within = handlers.length === 1 ? [] : ["hooks", handlers.indexOf(oursIn(groups[index])[0]?.handler)];
  return withoutOurs(file, removeJson(text, ["hooks", event, index, ...within]), event);
}

/** Makes each given group the only one of ours for its event. */
export function addGroups(file: string, before: string, groups: [event: string, group: Table][]): string {
  return groups.reduce((text, [event, group]) => {
    if (isDeepStrictEqual(groupsOf(file, text, event)?.filter(holdsOurs), [group])) return text;
    return addJson(withoutOurs(file, text, event), ["hooks", event, -1], group);
  }, before);
}

export function removeGroups(file: string, before: string, events: readonly string[]): string {
  const after = events.reduce((text, event) => {
    const rest = withoutOurs(file, text, event);
    const emptied = rest !== text && groupsOf(file, rest, event)?.length === 0;
    return emptied ? removeJson(rest, ["hooks", event]) : rest;
  }, before);
  const emptied = after !== before && isDeepStrictEqual(parseJsonConfig(file, after).hooks, {});
  return emptied ? removeJson(after, ["hooks"]) : after;
}
