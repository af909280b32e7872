import type { SettingsFile } from "../../clients/claude-code.ts";
import { stringsIn, valueAt } from "../../clients/config-file.ts";
import { toolPrefix } from "../../hook/tool-use.ts";
import { type Finding, warning } from "../../shared/findings.ts";
import { listOf } from "../../shared/words.ts";

const MOST_RULES_NAMED = 5;

/** A rule may quote a whole command, so only a short and plain one is shown in full. */
function outline(rule: string): string {
  const isPlain = /^[\w*-]+(\((?:[a-z]+ ){0,2}[a-zA-Z.:/~*_]{0,24}\))?$/.test(rule);
  return isPlain ? rule : `${/^[\w-]*/.exec(rule)?.[0]}(…)`;
}

function named(rules: string[]): string {
  return listOf(rules.map(outline), MOST_RULES_NAMED);
}

function rulesOf({ settings }: SettingsFile, effect: "allow" | "ask" | "deny"): string[] {
  return stringsIn(valueAt(settings, ["permissions", effect]));
}

/** Claude Code's own rules apply after Sayso's answer, and with nobody to ask, a question is a refusal. */
export function checkNativeRules(files: SettingsFile[], proxiedServers: string[]): Finding[] {
  const findings = files.flatMap((file) => {
    const [ask, deny] = [rulesOf(file, "ask"), rulesOf(file, "deny")];
    return [
      ask.length > 0 &&
        warning(
          "native_ask_rules",
          `\`claude -p\` refuses ${named(ask)} even once approved, because of permissions.ask.`,
          "Make them hold rules of the mandate, and remove them here.",
          file.file,
        ),
      deny.length > 0 &&
        warning(
          "native_deny_rules",
          `Claude Code refuses ${named(deny)} even once approved, because of permissions.deny.`,
          undefined,
          file.file,
        ),
    ].filter((finding) => finding !== false);
  });

  const mode = files.map(({ settings }) => valueAt(settings, ["permissions", "defaultMode"])).find(Boolean);
  const allowed = new Set(files.flatMap((file) => rulesOf(file, "allow")));
  const refused = proxiedServers
    .map((server) => toolPrefix(server).replace(/__$/, ""))
    .filter((prefix) => !allowed.has(prefix) && !allowed.has(`${prefix}__*`));
  if (refused.length > 0 && mode !== "bypassPermissions") {
    const message =
      "`claude -p` refuses a proxied server's tools before the proxy sees them, unless a rule allows them.";
    findings.push(
      warning("native_allow_missing", message, `Add ${listOf(refused)} to permissions.allow or --allowedTools.`),
    );
  }
  return findings;
}
