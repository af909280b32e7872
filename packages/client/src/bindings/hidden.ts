import { join } from "node:path";
import { type CompiledMandate, compileMandate, evaluate, readMandate } from "@sayso/mandate";
import { BUILTIN_SERVER, type CallContext } from "@sayso/protocol";

const withContents = (globs: string[] = []): string[] => globs.flatMap((glob) => [glob, join(glob, "**")]);

/** `sandbox.hide` as a rule, so that its globs mean here what they mean everywhere else. */
function hidingRule({ mandate: { sandbox } }: CompiledMandate): CompiledMandate | undefined {
  if (!sandbox?.hide?.length) return undefined;
  const except = sandbox.show?.length ? withContents(sandbox.show) : undefined;
  const rules = sandbox.hide.map((glob, at) => ({
    ...{ id: `hide-${at}`, effect: "deny", tool: "Read" },
    when: [{ arg: "file_path", glob: withContents([glob]), ...(except && { except }) }],
  }));
  return compileMandate(readMandate({ language: 2, name: "Hidden", rules }));
}

/** A file is hidden if the sandbox hides it, or if a rule stops the reading of it that does not stop any file's. */
export function hiddenBy(
  compiled: CompiledMandate | null,
  { project = "/", home }: CallContext,
): (path: string) => boolean {
  const now = Date.now();
  const stopping = (mandate: CompiledMandate, file_path: string): string[] => {
    const call = {
      server: BUILTIN_SERVER,
      tool: "Read",
      arguments: { file_path },
      context: { cwd: project, project, home },
    };
    const { decision, rules } = evaluate(mandate, call, { now });
    return decision === "allow" ? [] : rules;
  };
  if (!compiled) return () => false;
  const hiding = hidingRule(compiled);
  const general = stopping(compiled, join(project, "any-file"));
  return (path) =>
    (hiding !== undefined && stopping(hiding, path).length > 0) ||
    stopping(compiled, path).some((id) => !general.includes(id));
}
