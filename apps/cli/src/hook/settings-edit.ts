import { isDeepStrictEqual } from "node:util";
import { isTable, parseJsonConfig, type Table, unreadable, valueAt } from "../clients/config-file.ts";
import { setJson } from "../clients/edit-json.ts";
import { HOOK_EVENTS, type HookEventName, readOurHook } from "./installed.ts";

function groupsOf(file: string, text: string, event: HookEventName): unknown[] | undefined {
  const hooks = parseJsonConfig(file, text).hooks;
  if (hooks !== undefined && !isTable(hooks)) throw unreadable(file, 'has a "hooks" that is not an object');
  const groups = hooks?.[event];
  if (groups === undefined || Array.isArray(groups)) return groups;
  throw unreadable(file, `has a "hooks.${event}" that is not a list`);
}

function handlersOf(group: unknown): unknown[] {
  const handlers = valueAt(group, ["hooks"]);
  return Array.isArray(handlers) ? handlers : [];
}

const holdsOurs = (group: unknown): boolean => handlersOf(group).some(readOurHook);

export function hasOurHook(settings: Table): boolean {
  const groups = valueAt(settings, ["hooks", "PreToolUse"]);
  return Array.isArray(groups) && groups.some(holdsOurs);
}

/** Takes our handlers out of one event, and with them any group that they leave empty. */
function withoutOurs(file: string, text: string, event: HookEventName): string {
  const groups = groupsOf(file, text, event) ?? [];
  const index = groups.findIndex(holdsOurs);
  if (index === -1) return text;
  const handlers = handlersOf(groups[index]);
  const within = handlers.length === 1 ? [] : ["hooks", handlers.findIndex(readOurHook)];
  return withoutOurs(file, setJson(text, ["hooks", event, index, ...within], undefined), event);
}

export function addHook(file: string, before: string, handlerFor: (event: HookEventName) => Table): string {
  return HOOK_EVENTS.reduce((text, event) => {
    const group = { matcher: "*", hooks: [handlerFor(event)] };
    const groups = groupsOf(file, text, event);
    if (!groups) return setJson(text, ["hooks", event], [group]);
    if (isDeepStrictEqual(groups.filter(holdsOurs), [group])) return text;
    return setJson(withoutOurs(file, text, event), ["hooks", event, -1], group);
  }, before);
}

export function removeHook(file: string, before: string): string {
  const after = HOOK_EVENTS.reduce((text, event) => {
    const rest = withoutOurs(file, text, event);
    const emptied = rest !== text && groupsOf(file, rest, event)?.length === 0;
    return emptied ? setJson(rest, ["hooks", event], undefined) : rest;
  }, before);
  const emptied = after !== before && isDeepStrictEqual(parseJsonConfig(file, after).hooks, {});
  return emptied ? setJson(after, ["hooks"], undefined) : after;
}
