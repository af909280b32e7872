import { bash, builtin, mcp } from "./judge.ts";

/** Calls of about `size` bytes, each shaped to make some part of the evaluator work hardest. */
export function largeCalls(size) {
  const fill = (piece) => piece.repeat(Math.floor(size / piece.length));
  const many = (bytes, make) => Array.from({ length: Math.floor(size / bytes) }, (_, at) => make(at));
  const lines = [
    "ls;",
    "ls|",
    "ls&&",
    "$(",
    "(",
    "{ ",
    "`",
    "${a:-",
    "$((",
    "cd a;",
    "sudo ",
    "eval ",
    "<<a ",
    ">a ",
    "a ",
    "* ",
    "{a,b} ",
  ];
  const words = ["a", "[", "{", "{a,b}", "'a'", "\\a", "../", "a/", "a=", ":", "@", "*", "-", "r", '"$a"', "%"];
  const scripts = [" ", "s/a/b/;", "1", "[", "s/[", ";", "\n", "/"];
  return {
    ...Object.fromEntries(lines.map((piece) => [`line of ${piece}`, () => bash(fill(piece))])),
    ...Object.fromEntries(words.map((piece) => [`word of ${piece}`, () => bash(`cat ${fill(piece)}`)])),
    ...Object.fromEntries(
      scripts.map((piece) => [`sed of ${JSON.stringify(piece)}`, () => bash(`sed '${fill(piece)}!'`)]),
    ),
    "heredocs, then text": () => bash(`cat ${"<<a ".repeat(990)}\n${fill("b\n")}`),
    "substitutions, then text": () => bash(`${"$(".repeat(990)}${fill("a ")}`),
    "brackets, then text": () => bash(`${"(".repeat(9900)}${fill("a ")}`),
    "a few substitutions, then text": () => bash(`${"$(".repeat(120)}${fill("a ")}`),
    "variables, then text": () => bash(`${"${a:-".repeat(990)}${fill("a ")}`),
    "heredoc, then commands": () => bash(`cat <<'E'\n${"a\n".repeat(9000)}E\n${fill("ls;")}`),
    "heredoc of substitutions": () => bash(`cat <<E\n${fill("`a`\n")}E`),
    "many hosts": () => mcp({ url: many(3000, (at) => `https://${"é.".repeat(990)}${at}a/`) }),
    "long path": () => mcp({ path: fill("/a") }, { links: { "/a": "/b" } }),
    "long name": () => mcp({ path: `/${fill("a")}` }),
    "climbing path": () => mcp({ path: fill("/a/..") }),
    "climbing paths": () => mcp({ path: many(4000, (at) => `/${at}${"/a".repeat(1900)}${"/a/..".repeat(30)}`) }),
    "many paths": () => mcp({ path: many(12, (at) => `/a/${at}`) }),
    "many strings": () => mcp({ text: many(4, () => "a") }),
    "many objects": () => mcp({ path: many(3, () => ({})) }),
    "many keys": () => mcp(Object.fromEntries(many(12, (at) => [`k${at}`, 1]))),
    "long text": () => mcp({ text: fill("a") }),
    "long host": () => mcp({ url: `https://${fill("é.")}` }),
    "long search": () => builtin("Glob", { pattern: fill("*a"), path: fill("*a") }),
    "long search folder": () => builtin("Glob", { pattern: "{a,b}".repeat(8), path: fill("a") }),
  };
}
