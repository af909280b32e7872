import { BUILTIN_SERVER } from "@sayso/protocol";

const LAUNCHERS =
  /^(npx|npm|pnpm|pnpx|yarn|bun|bunx|deno|node|tsx|uv|uvx|pipx|python[\d.]*|py|ruby|java|dotnet|go|docker|podman|env|cmd|sh|bash)$/i;
const LAUNCHER_WORDS = /^(run|exec|dlx|x|tool|\/c|-.*|\w+=.*)$/is;
const FLAGS_WITH_VALUE =
  /^(-[epvwr]|--(env|env-file|volume|mount|name|network|user|from|with|python|package|directory|project|require|import))$/;
const SAYS_NOTHING = /^(index|main|__main__|cli|server|mcp|dist|build|src|bin|lib|out|\.*)$/i;

/**
 * The name that mandates use for a server when `--name` is absent: `filesystem` for
 * `npx -y @modelcontextprotocol/server-filesystem /srv`. It comes from the user's words, never from the server's.
 */
export function serverNameOfCommand(command: string[]): string {
  const [program = ""] = command;
  let launcher = "";
  const subject = command.find((word, at) => {
    const before = command[at - 1] ?? "";
    const takesValue = FLAGS_WITH_VALUE.test(before);
    if (takesValue || LAUNCHER_WORDS.test(word)) return false;
    if (!LAUNCHERS.test(stem(segmentsOf(word).at(-1) ?? ""))) return true;
    launcher = word;
    return false;
  });
  const line =
    /^(ba)?sh$/.test(stem(segmentsOf(launcher).at(-1) ?? "")) && subject?.includes(" ") && command.includes("-c");
  if (subject && line) return serverNameOfCommand(subject.trim().split(/\s+/));
  const names = segmentsOf(subject ?? program).map(stem);
  return usable(names.findLast((name) => !SAYS_NOTHING.test(name)) ?? names.at(-1) ?? "");
}

export function serverNameOfUrl(url: URL): string {
  return usable(url.hostname);
}

function segmentsOf(word: string): string[] {
  return word.split(/[\\/]/).map((segment) => segment.replace(/^@/, ""));
}

/** Without version, tag, extension, or the words that every MCP package has in its name. */
function stem(segment: string): string {
  return segment
    .replace(/(@|==|:).*$/s, "")
    .replace(/\.([cm]?[jt]s|py|rb|jar|dll|sh|exe|cmd|bat)$/i, "")
    .replace(/^(mcp[-_]server|server|mcp)[-_]|[-_](mcp[-_]server|mcp)$/gi, "");
}

function usable(name: string): string {
  return name === "" || name.toLowerCase() === BUILTIN_SERVER ? "server" : name.slice(0, 100);
}
