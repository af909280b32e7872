import { parseArgs } from "node:util";
import { mandateText } from "@sayso/mandate/explain";
import { TEMPLATES, type Template } from "@sayso/mandate/templates";
import { SaysoError, visibleText } from "@sayso/protocol";

export const usage = `Usage: sayso template [ID [NAME=VALUE]...]

With no ID, lists the templates. With one, prints that template as a mandate:
  sayso template pull-request-agent > mandate.json
  sayso template files-server folder=/srv/data > mandate.json

A value that you leave out is filled with an example, and named on standard error.`;

function listing(): string {
  const width = Math.max(...TEMPLATES.map(({ id }) => id.length)) + 2;
  return TEMPLATES.map(({ id, summary }) => `${id.padEnd(width)}${summary}\n`).join("");
}

function valuesFor({ id, fields }: Template, words: string[]): Record<string, string> {
  const given = new Map(words.map((word) => [word.split("=", 1)[0], word.slice(word.indexOf("=") + 1)]));
  const names = fields.map(({ name }) => name);
  const stray = words.find((word) => !names.some((name) => word.startsWith(`${name}=`)));
  if (stray !== undefined) {
    const takes = names.length > 0 ? names.map((name) => `${name}=…`).join(", ") : "no values";
    throw new SaysoError("usage", `The template ${id} takes ${takes}, so "${visibleText(stray)}" does not fit.`);
  }
  for (const { name, label, example } of fields) {
    if (!given.has(name)) console.error(`sayso: Using the example ${name}=${example} for "${label}".`);
  }
  return Object.fromEntries(fields.map(({ name, example }) => [name, given.get(name) ?? example]));
}

export async function run(args: string[]): Promise<number> {
  const [id, ...words] = parseArgs({ args, allowPositionals: true }).positionals;
  const template = TEMPLATES.find((each) => each.id === id);
  if (id !== undefined && !template) {
    const ids = TEMPLATES.map((each) => each.id).join(", ");
    throw new SaysoError("usage", `There is no template "${visibleText(id)}". Choose among ${ids}.`);
  }
  const text = template ? mandateText(template.build(valuesFor(template, words))) : listing();
  await new Promise((resolve) => process.stdout.on("error", resolve).write(text, resolve));
  return 0;
}
