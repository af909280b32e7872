import { type JsonNumber, readNumber, SaysoError } from "@sayso/protocol";
import { isAnchored } from "../paths/spelling.ts";
import { readMandate } from "../schema/read.ts";
import type { Mandate } from "../types.ts";
import { cautiousCoding, pullRequestCoding } from "./coding.ts";
import { readingRules } from "./reading.ts";
import { filesRules, paymentRules } from "./servers.ts";

export interface TemplateField {
  name: string;
  label: string;
  kind: "folder" | "amount" | "text";
  example: string;
}

export interface Template {
  id: string;
  title: string;
  summary: string;
  caution?: string;
  fields: TemplateField[];
  /** Throws `invalid_mandate`, with the field's name as the fault's path, for a value that does not fit. */
  build(values: Record<string, string>): Mandate;
}

type Values = Record<string, string>;

const FOLDER: TemplateField = { name: "folder", label: "Folder", kind: "folder", example: "/srv/data" };
const TOOL: TemplateField = { name: "tool", label: "Tool that moves money", kind: "text", example: "create_refund" };
const ARGUMENT: TemplateField = { name: "arg", label: "Its amount argument", kind: "text", example: "amount" };
const EACH: TemplateField = { name: "each", label: "Most per call", kind: "amount", example: "100" };
const DAILY: TemplateField = { name: "daily", label: "Most in 24 hours", kind: "amount", example: "500" };

const UNCONTAINED =
  "Start the agent with sayso run, which keeps its commands in a sandbox. Without that, allowing a test runner allows whatever it runs, including code that the agent has just written.";

function refuse({ name, label }: TemplateField, message: string): never {
  throw new SaysoError("invalid_mandate", `"${label}" ${message}.`, { faults: [{ path: [name], message }] });
}

function text(values: Values, field: TemplateField): string {
  return values[field.name]?.trim() || refuse(field, "is required");
}

function folder(values: Values, field: TemplateField): string {
  // "Copy as path" on Windows adds quotes.
  const path = text(values, field).replace(/^"(.*)"$/, "$1");
  return isAnchored(path) && !path.includes("*")
    ? path
    : refuse(field, `must be a full path, such as ${field.example}`);
}

function amount(values: Values, field: TemplateField): JsonNumber {
  const digits = /^0*(\d{1,30}(\.\d{1,30})?)$/.exec(text(values, field))?.[1];
  return digits
    ? readNumber(digits)
    : refuse(field, "must be a number such as 1500 or 19.99, with no comma or currency sign");
}

function template(about: Omit<Template, "build">, body: (values: Values) => Omit<Mandate, "name">): Template {
  return {
    ...about,
    build: (values) => readMandate({ language: 2, name: about.title, default: "hold", ...body(values) }),
  };
}

/** A new agent starts from the first. */
export const TEMPLATES: Template[] = [
  template(
    {
      id: "pull-request-agent",
      title: "Pull request agent",
      summary:
        "Edits, tests and commits in the project, pushes branches, and opens and comments on pull requests. Asks before merging, publishing or pushing to the default branch.",
      caution: UNCONTAINED,
      fields: [],
    },
    pullRequestCoding,
  ),
  template(
    {
      id: "coding-agent",
      title: "Coding agent",
      summary:
        "Reads, edits, builds, tests and commits inside the project. Asks before pushing, publishing or reaching outside, and never opens credentials.",
      caution: UNCONTAINED,
      fields: [],
    },
    cautiousCoding,
  ),
  template(
    {
      id: "read-only",
      title: "Read-only",
      summary: "Reads and searches freely. Asks before any change, and never opens credentials.",
      caution:
        "MCP tools count as reading by their names, such as get_… and list_…. Check that your servers' names are honest.",
      fields: [],
    },
    () => ({ rules: readingRules() }),
  ),
  template(
    {
      id: "files-server",
      title: "Files server",
      summary: "Reads and writes in one folder. Asks about anything outside it, and never opens credentials.",
      fields: [FOLDER],
    },
    (values) => ({ rules: filesRules(folder(values, FOLDER)) }),
  ),
  template(
    {
      id: "payments",
      title: "Payments with a cap",
      summary: "Looks things up, and makes small payments or refunds up to a daily total. Asks about the rest.",
      caution: "Amounts are in the tool's own unit, which is often cents, and currencies are not converted.",
      fields: [TOOL, ARGUMENT, EACH, DAILY],
    },
    (values) => ({
      rules: paymentRules(text(values, TOOL), text(values, ARGUMENT), amount(values, EACH), amount(values, DAILY)),
    }),
  ),
  template(
    {
      id: "observe-only",
      title: "Observe only",
      summary: "Allows every call and records it, so that you can see what the agent does before you write rules.",
      caution: "Nothing is held or denied, not even reading credentials or removing the hook.",
      fields: [],
    },
    () => ({ rules: [{ id: "everything", effect: "allow", description: "Does anything, on the record", tool: "*" }] }),
  ),
];
