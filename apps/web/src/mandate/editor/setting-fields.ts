import { DEFAULT_WRITE, languageOf, type Mandate, type Sandbox, tidyMandate } from "@sayso/mandate";
import { given, instantOf, linesOf, localTime, namesOf, numberOf } from "./typed-values.ts";

/** How each of the sandbox's lists is read from its text box. Paths may hold commas. */
const SANDBOX_LISTS: Record<keyof Sandbox, (text: string) => unknown[]> = {
  write: linesOf,
  hide: linesOf,
  show: linesOf,
  hosts: namesOf,
  ports: (text) => namesOf(text).map(numberOf),
  variables: namesOf,
};
const SANDBOX_NAMES = Object.keys(SANDBOX_LISTS) as (keyof Sandbox)[];

export type SettingName =
  keyof Sandbox | ("name" | "language" | "default" | "expiresAt" | "openFor" | "coolFor" | "safeVariables");

type Texts = Record<SettingName, string>;

/** The settings as one of their two forms holds them, and as they were when it was opened. */
export type SettingFields = Texts & { form: "settings" | "sandbox"; opened: Texts };

export function settingFields(mandate: Mandate, form: SettingFields["form"] = "settings"): SettingFields {
  const sandbox = { write: DEFAULT_WRITE, ...mandate.sandbox };
  const opened = {
    name: mandate.name,
    language: String(languageOf(mandate)),
    default: mandate.default ?? "hold",
    expiresAt: localTime(mandate.expiresAt),
    openFor: mandate.requests?.openFor ?? "",
    coolFor: mandate.requests?.coolFor ?? "",
    safeVariables: mandate.safeVariables?.join(", ") ?? "",
    ...Object.fromEntries(SANDBOX_NAMES.map((name) => [name, sandbox[name]?.join("\n") ?? ""])),
  } as Texts;
  return { ...opened, form, opened };
}

export function settingsTouched(fields: SettingFields): boolean {
  return Object.entries(fields.opened).some(([name, text]) => fields[name as SettingName] !== text);
}

function unlessEmpty<Value extends object>(value: Value): Value | undefined {
  return Object.keys(value).length > 0 ? value : undefined;
}

/** A field that was not touched keeps the mandate's value, which another tab may have changed. */
export function withSettings(mandate: Mandate, fields: SettingFields): Mandate {
  const read = (name: SettingName, kept: unknown, parse: (text: string) => unknown = String): unknown =>
    fields[name] === fields.opened[name] ? kept : parse(fields[name]);
  const optional = (text: string): string | undefined => text.trim() || undefined;
  const requests = given({
    openFor: read("openFor", mandate.requests?.openFor, optional),
    coolFor: read("coolFor", mandate.requests?.coolFor, optional),
  });
  const lists = SANDBOX_NAMES.map((name) => {
    // An absent `write` is the usual folders, so an empty one has to be spelled out.
    const parse = (text: string): unknown =>
      name === "write" ? linesOf(text) : unlessEmpty(SANDBOX_LISTS[name](text));
    return [name, read(name, mandate.sandbox?.[name], parse)];
  });
  const language = read("language", mandate.language, (text) => (text === "1" ? undefined : Number(text)));
  return tidyMandate(
    given({
      ...mandate,
      name: read("name", mandate.name),
      language: fields.form === "sandbox" ? 2 : language,
      default: read("default", mandate.default),
      expiresAt: read("expiresAt", mandate.expiresAt, instantOf),
      requests: unlessEmpty(requests),
      safeVariables: read("safeVariables", mandate.safeVariables, (text) => unlessEmpty(namesOf(text))),
      sandbox: unlessEmpty(given(Object.fromEntries(lists))),
    }),
  );
}
