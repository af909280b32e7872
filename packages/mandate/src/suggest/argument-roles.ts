/** What an argument seems to be for, going by names. It only picks a starting point, which a person then reads. */
export type ArgumentRole = "content" | "amount" | "reference" | "secret" | "folder" | "operation" | "other";

const words = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

const CONTENT = words(`content contents body text message description title subject summary comment note notes reason
  prompt edits string markdown html caption memo`);
const SECRET =
  /passw(or)?d|passphrase|secret|credential|authorization|cookie|^headers$|(api|access|private).?key|(^|api|access|auth|bearer|refresh|session).?token$/i;
const PAGING = words("offset limit head tail page cursor timeout");
const SEARCH_TERMS = words("query q pattern term terms keyword keywords");
const AMOUNTS = words("amount price total cost quantity qty count cents sum budget replicas size");
const RECORDS = words("order charge payment intent invoice ticket issue pull idempotency request");
const FOLDERS = words("dir directory folder cwd root workdir");
const FOLDER_TOOLS = words("dir directory folder tree ls glob grep search");
const READING_TOOLS = words("get list fetch view show describe lookup search find resolve");
const OPERATIONS = words(
  "action method operation op verb mode type kind query sql statement command cmd force currency",
);
const TARGETS =
  words(`to cc bcc recipient recipients email phone channel account payee destination iban wallet address user
  member role env environment database table bucket cluster namespace repo repository owner org`);
const GRAVE_TOOLS = words(`merge approve publish release deploy deployment promote rollout push tag secret secrets
  credential credentials token password workflow dispatch trigger pipeline ssh sudo`);
const DESTROYING_TOOLS = words("rm rmdir delete remove destroy drop wipe purge truncate reset terminate kill revoke");
const IDENTIFIERS = words("id ids number");
const SEARCH_TOOLS = words("search grep glob find");
const RUNNING_TOOLS =
  words(`bash sh shell terminal powershell command cmd exec execute eval evaluate run repl script code
  python javascript js node sql interpreter monitor process keys`);

/** `filePath`, `file_path` and `file-path` are all `file`, `path`. */
function wordsIn(name: string): string[] {
  return name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z]+/)
    .filter(Boolean);
}

function mentions(name: string, vocabulary: ReadonlySet<string>): boolean {
  return wordsIn(name).some((word) => vocabulary.has(word));
}

/** Whether the tool seems to run what it is given, so that none of its text can be left open. */
export function runsItsInput(tool: string): boolean {
  return mentions(tool, RUNNING_TOOLS) || RUNNING_TOOLS.has(tool.toLowerCase());
}

/** Whether the tool's name starts with a word for looking, as `get_issue` does. */
export function onlyLooks(tool: string): boolean {
  return READING_TOOLS.has(wordsIn(tool)[0] ?? "") && !/_(and|or)_/.test(tool) && !SECRET.test(tool);
}

/** Whether the name of a tool, or of what it is told to do, speaks of a deed that a person should always see. */
export function soundsGrave(name: string): boolean {
  return !onlyLooks(name) && mentions(name, GRAVE_TOOLS);
}

export function soundsDestructive(name: string): boolean {
  return mentions(name, DESTROYING_TOOLS);
}

/** Whether an argument says who receives something, or where it lands. */
export function namesTarget(arg: string): boolean {
  return mentions(arg, TARGETS);
}

/** Whether an argument only says which record is meant. */
export function namesRecord(arg: string): boolean {
  return /^(id|ids|uuid|number|ref|sha|key)$/.test(wordsIn(arg).at(-1) ?? "") && !namesTarget(arg);
}

export function roleOf(tool: string, key: string): ArgumentRole {
  if (SECRET.test(key)) return "secret";
  const parts = wordsIn(key);
  const last = parts.at(-1) ?? "";
  if (parts.length === 1 && (PAGING.has(last) || last === "description")) return "content";
  if (FOLDERS.has(last) || (last === "path" && mentions(tool, FOLDER_TOOLS))) return "folder";
  if (runsItsInput(tool)) return "operation";
  if (CONTENT.has(last) || (SEARCH_TERMS.has(last) && mentions(tool, SEARCH_TOOLS))) return "content";
  if (AMOUNTS.has(last) || parts[0] === "amount") return "amount";
  const isRecord = RECORDS.has(parts[0] ?? "") && (RECORDS.has(last) || IDENTIFIERS.has(last) || last === "key");
  const isLookedUp = IDENTIFIERS.has(last) && onlyLooks(tool);
  if ((isRecord && parts.length <= 3 && last !== "request") || isLookedUp) return "reference";
  return OPERATIONS.has(last) ? "operation" : "other";
}
