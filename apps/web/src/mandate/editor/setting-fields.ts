import { type Mandate, tidyMandate } from "@sayso/mandate";
import { given, instantOf, localTime, namesOf } from "./typed-values.ts";

type Texts = Record<"name" | "default" | "expiresAt" | "openFor" | "coolFor" | "safeVariables", string>;

/** The settings as their form holds them, and as they were when it was opened. */
export type SettingFields = Texts & { opened: Texts };

export type SettingName = keyof Texts;

export function settingFields(mandate: Mandate): SettingFields {
  const opened = {
    name: mandate.name,
    default: mandate.default ?? "hold",
    expiresAt: localTime(mandate.expiresAt),
    openFor: mandate.requests?.openFor ?? "",
    coolFor: mandate.requests?.coolFor ?? "",
    safeVariables: mandate.safeVariables?.join(", ") ?? "",
  };
  return { ...opened, opened };
}

export function settingsTouched(fields: SettingFields): boolean {
  return Object.entries(fields.opened).some(([name, text]) => fields[name as SettingName] !== text);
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
  return tidyMandate(
    given({
      ...mandate,
      name: read("name", mandate.name),
      default: read("default", mandate.default),
      expiresAt: read("expiresAt", mandate.expiresAt, instantOf),
      requests: Object.keys(requests).length > 0 ? requests : undefined,
      safeVariables: read("safeVariables", mandate.safeVariables, (text) => optional(text) && namesOf(text)),
    }),
  );
}
