import { posix } from "node:path";
import fc from "fast-check";

// The evaluator as docs/mandates.md tells it, with no index, cache or budget. It shares no code with the real one,
// and covers the small world that the generators below draw from. Truth is a number: 0 false, 0.5 unknown, 1 true.

const UNKNOWN = 0.5;
const every = (truths) => Math.min(1, ...truths);
const some = (truths) => Math.max(0, ...truths);
const star = (pattern, text) => new RegExp(`^${pattern.replaceAll("*", ".*")}$`).test(text);
const inside = (folder, path) => `${path}/`.startsWith(`${folder}/`);

function globMatches([head, ...tail], segments) {
  if (head === undefined) return segments.length === 0;
  if (head === "**") return [...segments, ""].some((_, skipped) => globMatches(tail, segments.slice(skipped)));
  return segments.length > 0 && star(head, segments[0]) && globMatches(tail, segments.slice(1));
}

function pathTruth({ within, glob }, value, allowing, { links = {}, project }) {
  if (!value.startsWith("/"))
    return within
      ? UNKNOWN
      : some(glob.map((g) => (g.startsWith("/") ? UNKNOWN : +globMatches(g.split("/"), [value]))));
  const real = (path) =>
    Object.entries(links).reduce(
      (found, [link, target]) => (inside(link, path) ? target + path.slice(link.length) : found),
      path,
    );
  const written = posix.normalize(value);
  const paths = allowing ? [real(written)] : [written, real(written)];
  if (glob) return +glob.some((g) => paths.some((path) => globMatches(g.split("/"), path.split("/"))));
  return some(
    within.map((rule) => {
      const folder = rule === "$project" ? project : rule;
      return folder ? +paths.some((path) => inside(folder, path) || inside(real(folder), path)) : UNKNOWN;
    }),
  );
}

function valueTruth(condition, value, allowing, context) {
  const { equals, oneOf = [equals], min, max, host, matches, within, glob } = condition;
  if (min !== undefined) return typeof value === "number" ? +(value >= min && value <= max) : UNKNOWN;
  if (!host && !matches && !within && !glob) {
    return oneOf.some((option) => typeof option === typeof value) ? +oneOf.includes(value) : UNKNOWN;
  }
  if (typeof value !== "string") return UNKNOWN;
  if (matches) return +new RegExp(`^(?:${matches})$`).test(value);
  if (!host) return pathTruth(condition, value, allowing, context);
  const name = /^https:\/\/([^/]+)/.exec(value)?.[1];
  return name
    ? +host.some((listed) => (listed.startsWith("*") ? name.endsWith(listed.slice(1)) : name === listed))
    : UNKNOWN;
}

function patternTruth(pattern, words, allowing) {
  const wanted = pattern.split(" ").filter((word) => word !== "*");
  const expands = words.includes("$X");
  if (allowing)
    return +(
      !expands &&
      wanted.every((word, at) => words[at] === word) &&
      (pattern.endsWith("*") || words.length === wanted.length)
    );
  const [program, ...rest] = words[0] === "sudo" ? words.slice(1) : words;
  if (program !== wanted[0]) return 0;
  return wanted.slice(1).every((word) => rest.includes(word)) ? 1 : expands ? UNKNOWN : 0;
}

function conditionTruth(condition, { arguments: args, context }, words, allowing) {
  if (condition.shell)
    return words ? some(condition.shell.map((pattern) => patternTruth(pattern, words, allowing))) : 0;
  const value = args[condition.arg];
  const values = value === undefined ? [] : condition.equals === undefined ? [value].flat() : [value];
  const truths = values.map((each) => valueTruth(condition, each, allowing, context));
  if (condition.arg.toUpperCase() in args) truths.push(UNKNOWN);
  return allowing ? (truths.length > 0 ? every(truths) : 0) : some(truths);
}

export function slowDecision(mandate, call, { now, revoked }) {
  const live = ({ expiresAt }) => !expiresAt || now < Date.parse(expiresAt);
  const named = (patterns, name) => [patterns].flat().some((pattern) => star(pattern, name));
  const rules = mandate.rules.filter(
    (rule) => live(rule) && named(rule.server ?? "*", call.server) && named(rule.tool, call.tool),
  );
  const commands = call.arguments.command?.split(" && ").map((command) => command.split(" ")) ?? [undefined];
  const decisions = commands.map((words) => {
    const truth = (effect) => {
      const own = rules.filter((rule) => rule.effect === effect);
      return some(own.map(({ when }) => every(when.map((c) => conditionTruth(c, call, words, effect === "allow")))));
    };
    if (truth("deny") === 1) return "deny";
    if (truth("hold") === 1) return "hold";
    if (truth("allow") < 1 || revoked || !live(mandate)) return mandate.default;
    return truth("deny") + truth("hold") > 0 ? "hold" : "allow";
  });
  return ["deny", "hold", "allow"].find((decision) => decisions.includes(decision));
}

const pick = fc.constantFrom;
const few = (arbitrary, minLength = 1) => fc.array(arbitrary, { minLength, maxLength: 2 });
const seldom = (...values) =>
  fc.oneof({ weight: 7, arbitrary: pick(undefined) }, { weight: 1, arbitrary: pick(...values) });
const expiresAt = seldom("2020-01-01T00:00:00Z", "2040-01-01T00:00:00Z");
const defined = (record) => Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined));

const condition = fc.oneof(
  fc.record({ arg: pick("word", "count"), equals: pick("a", "b", 1) }),
  fc.record({ arg: pick("word"), oneOf: few(pick("a", "b", "c", 1)) }),
  fc.record({ arg: pick("count"), min: pick(0, 2), max: pick(2, 5) }),
  fc.record({ arg: pick("word"), matches: pick("a|b", "[b-z]") }),
  fc.record({ arg: pick("url"), host: few(pick("a.test", "*.a.test", "b.test")) }),
  fc.record({ arg: pick("path"), within: few(pick("/a", "/a/b", "/c", "/l", "$project")) }),
  fc.record({ arg: pick("path"), glob: few(pick("**/x", "/a/**", "/a/*/x", "**/b/**")) }),
  fc.record({ arg: pick("command"), shell: few(pick("git *", "git push", "ls", "ls *", "rm x *")) }),
);

export const ruleOf = (effect) =>
  fc
    .record({
      effect,
      server: seldom("s", "z*"),
      tool: pick("*", "*", "t", "t*", ["u", "t"]),
      when: few(condition, 0),
      expiresAt,
    })
    .map(defined);

export const numbered = (rules) => rules.map((rule, at) => ({ ...rule, id: `r${at}` }));

export const anyMandate = fc
  .record({
    name: pick("Test"),
    default: pick("hold", "hold", "deny"),
    expiresAt,
    rules: fc
      .array(ruleOf(pick("allow", "allow", "allow", "allow", "hold", "deny")), { minLength: 1, maxLength: 6 })
      .map(numbered),
  })
  .map(defined);

const argument = (...values) =>
  fc.oneof(
    { weight: 6, arbitrary: pick(...values) },
    { weight: 1, arbitrary: few(pick(...values), 0) },
    { weight: 1, arbitrary: pick(undefined, true) },
  );

export const anyCall = fc.record({
  server: pick("s", "s", "zz"),
  tool: pick("t", "t", "tt", "u"),
  arguments: fc
    .record({
      word: argument("a", "b", "c", 1),
      WORD: seldom("a"),
      count: argument(0, 1, 2, 6, "1"),
      url: argument("https://a.test/", "https://x.a.test/", "https://ba.test/", "nonsense"),
      path: argument("/a", "/a/b/x", "/ab/x", "/a/../c/x", "/l/x", "/c/y", "x"),
      command: fc.option(
        few(pick("git push", "git log", "git $X", "ls", "ls a", "rm y x", "sudo rm x")).map((all) => all.join(" && ")),
        { nil: undefined },
      ),
    })
    .map(defined),
  context: fc.record({ project: pick("/a/b", "/l", undefined), links: pick({}, { "/l": "/c" }) }).map(defined),
});
