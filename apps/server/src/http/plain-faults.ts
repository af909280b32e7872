import type { $ZodRawIssue } from "zod/v4/core";

const KINDS: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "a JSON object",
};

const UNITS: Record<string, string> = { string: "character", array: "item" };

function bound(word: string, limit: number | bigint, origin: string): string {
  const unit = UNITS[origin];
  const amount = limit.toLocaleString("en");
  return unit ? `must have ${word} ${amount} ${unit}${limit === 1 ? "" : "s"}` : `must be ${word} ${amount}`;
}

function oneOf(values: readonly unknown[]): string {
  return `must be ${new Intl.ListFormat("en", { type: "disjunction" }).format(values.map((value) => `"${value}"`))}`;
}

/** What is wrong with a value, in words that follow its name. A schema with a message of its own goes first. */
export function plainFault(issue: $ZodRawIssue): string {
  switch (issue.code) {
    case "invalid_type":
      return issue.input === undefined ? "is missing" : `must be ${KINDS[issue.expected] ?? "of another kind"}`;
    case "too_small":
      return issue.minimum === 1 && issue.origin in UNITS
        ? "must not be empty"
        : bound("at least", issue.minimum, issue.origin);
    case "too_big":
      return bound("at most", issue.maximum, issue.origin);
    case "invalid_value":
      return oneOf(issue.values);
    case "unrecognized_keys":
      return `has the unknown field "${issue.keys[0]}"`;
    case "invalid_format":
      return issue.format === "datetime"
        ? "must be a time such as 2027-01-31T14:00:00Z"
        : "is not well formed. Check that it was copied whole";
    default:
      return "is not one of the accepted forms";
  }
}
