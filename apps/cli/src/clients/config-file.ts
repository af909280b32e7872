import { readFileSync, statSync } from "node:fs";
import { SaysoError } from "@sayso/protocol";
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";

export type Table = Record<string, unknown>;

/** A file that exists and could not be understood. `problem` never quotes the file, which may hold secrets. */
export interface Unreadable {
  file: string;
  problem: string;
}

/** `local` is one user's setting for one project. `managed` belongs to the machine's administrator. */
export type Scope = "managed" | "local" | "project" | "user" | "plugin";
export type SettingsPlace = [scope: Scope, path: string];

export interface FoundSettings {
  scope: Scope;
  file: string;
  settings: Table;
}

const LARGEST_FILE_MIB = 64;

export function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function valueAt(value: unknown, path: readonly string[]): unknown {
  return path.reduce((at, key) => (isTable(at) && Object.hasOwn(at, key) ? at[key] : undefined), value);
}

export function stringsIn(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === "string") : [];
}

export function unreadable(file: string, problem: string): SaysoError {
  return new SaysoError("file_unreadable", `${file} ${problem}.`, { cause: { file, problem } satisfies Unreadable });
}

/** The file's text, byte order mark included, or `undefined` if there is no such file. */
export function readText(file: string): string | undefined {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (!stats.isFile()) throw unreadable(file, "is not a file");
    if (stats.size > LARGEST_FILE_MIB * 2 ** 20) throw unreadable(file, `is larger than ${LARGEST_FILE_MIB} MiB`);
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(file));
  } catch (error) {
    if (error instanceof SaysoError) throw error;
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOTDIR") return undefined;
    throw unreadable(
      file,
      code === "ERR_ENCODING_INVALID_ENCODED_DATA" ? "is not UTF-8 text" : `cannot be opened (${code})`,
    );
  }
}

/** The same offsets, without the character that parsers refuse. */
export function blankByteOrderMark(text: string): string {
  return text.replace(/^\uFEFF/, " ");
}

function placeOf(text: string, offset: number): string {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
}

function describeError({ error, offset }: ParseError, text: string): string {
  return `${printParseErrorCode(error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase()} at ${placeOf(text, offset)}`;
}

function parseWithComments(file: string, text: string): unknown {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) throw unreadable(file, `is not valid JSON: ${describeError(errors[0], text)}`);
  return value ?? {};
}

/** For a file that `parseJsonConfig` takes: why a client that reads only plain JSON, or with the given extras, does not. */
export function strictJsonFault(written: string, { comments = false, byteOrderMark = true } = {}): string | undefined {
  if (!byteOrderMark && written.startsWith("\uFEFF")) return "It starts with a byte order mark";
  const text = blankByteOrderMark(written);
  const errors: ParseError[] = [];
  parse(text, errors, { disallowComments: !comments, allowEmptyContent: true });
  if (!errors[0]) return undefined;
  const { offset } = errors[0];
  if (text[offset] === "/") return `It has a comment at ${placeOf(text, offset)}`;
  return `It has a trailing comma at ${placeOf(text, text.lastIndexOf(",", offset))}`;
}

/** Takes comments, trailing commas, a byte order mark and an empty file. */
export function parseJsonConfig(file: string, text: string): Table {
  let value: unknown;
  try {
    // Every hook process may read ~/.claude.json, which grows to megabytes.
    value = JSON.parse(text);
  } catch {
    value = parseWithComments(file, blankByteOrderMark(text));
  }
  if (!isTable(value)) throw unreadable(file, "does not hold a JSON object");
  return value;
}

/** Reads one file. A missing file gives `undefined`; so does a faulty one, which is added to `faulty`. */
export function readConfig(file: string, faulty: Unreadable[], parseText = parseJsonConfig): Table | undefined {
  try {
    const text = readText(file);
    return text === undefined ? undefined : parseText(file, text);
  } catch (error) {
    faulty.push(error instanceof SaysoError ? (error.cause as Unreadable) : { file, problem: "is nested too deeply" });
    return undefined;
  }
}

/** Those that exist and can be read. */
export function readSettingsFiles(places: SettingsPlace[], parseText = parseJsonConfig): FoundSettings[] {
  return places.flatMap(([scope, file]) => {
    const settings = readConfig(file, [], parseText);
    return settings ? [{ scope, file, settings }] : [];
  });
}

/** The first of the files that sets this value. */
export function strongest(files: FoundSettings[], path: string[]): { file: string; value: unknown } | undefined {
  return files
    .map(({ file, settings }) => ({ file, value: valueAt(settings, path) }))
    .find(({ value }) => value !== undefined);
}
