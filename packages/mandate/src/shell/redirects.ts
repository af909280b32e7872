import type { Redirection } from "unbash";
import { readExpansions } from "./expansions.ts";
import { pathsFrom } from "./folders.ts";
import { type Folders, UNKNOWN_WORD } from "./model.ts";
import { type Scope, spanOf } from "./scope.ts";
import { expandWord } from "./words.ts";

const DESCRIPTOR = /^\/dev\/(stdin|stdout|stderr|fd\/[012])$/;
const NETWORK = /^\/dev\/(tcp|udp)\//;

/** Adds the writes. Returns every file named, and whether the redirects do more than can be seen. */
export function readRedirects(
  redirects: readonly Redirection[],
  folders: Folders,
  scope: Scope,
): { files: (string | null)[]; opaque: boolean } {
  const { reader, repeats } = scope;
  const files: (string | null)[] = [];
  let opaque = false;
  for (const redirect of redirects) {
    const usesVariables = readExpansions([redirect], folders, scope);
    opaque ||= redirect.descriptor?.type === "FileDescriptorVariable";
    if (redirect.type !== "Redirect") {
      opaque ||= usesVariables;
      // Bash joins continued lines before it looks for the end of a heredoc or for `$(`.
      if (redirect.type === "HereDoc" && !redirect.delimiter?.quoted)
        opaque ||= /[^ ]\\\n|^\\\n/.test(redirect.body.text);
      continue;
    }
    const { operator, target } = redirect;
    const [word = UNKNOWN_WORD, another] = target ? expandWord(target, { folders, variables: scope.variables }) : [];
    const reads = operator === "<" || operator === "<&";
    if (word.known && !another) {
      if (word.text === "/dev/null" || (operator.endsWith("&") && /^(\d+-?|-)$/.test(word.text))) continue;
      if (DESCRIPTOR.test(word.text)) {
        reader.reopensDescriptor ||= !reads;
        continue;
      }
      opaque ||= NETWORK.test(word.text);
    }
    // After `>&`, bash expands a file's name a second time.
    const twice = operator === ">&" && /[$`*?[{~\\'"(]/.test(word.text);
    opaque ||= twice;
    const paths = pathsFrom(folders, another || twice ? UNKNOWN_WORD : word, reader.machine);
    reader.step(scope, paths.length);
    files.push(...paths);
    for (const path of paths)
      (reads ? reader.inputs : reader.writes).push({ ...spanOf(redirect, scope), path, repeats });
  }
  return { files, opaque };
}
