import { type Deed, GRAVE_DEEDS, OUTSIDE_DEEDS } from "../effects/deeds.ts";
import { REGISTRIES } from "../match/host.ts";
import { CLIENT_TOOLS } from "../tools/clients.ts";
import type { Mandate, Rule } from "../types.ts";
import { CODE_HOSTS, CODING_VARIABLES, DEV_SERVER, DOCUMENTATION_HOSTS, OWN_PROGRAMS } from "./coding-lists.ts";
import { GUARD_FILES, HOME_SECRETS, SAMPLE_FILES, SECRET_FILES, SETTINGS } from "./guards.ts";
import { command, crossed, does, IN_PROJECT, shellRule, WORK_FOLDERS } from "./parts.ts";
import { READABLE, readingRules } from "./reading.ts";

/** Settings and secrets in a scratch folder are there to try something out. */
const FIXTURES = "$scratch/**";

const FETCH_TOOLS = Object.values(CLIENT_TOOLS).flatMap((tools) => {
  return Object.keys(tools).filter((name) => tools[name]?.action === "fetch");
});

function outside(id: string, description: string, ...deeds: Deed[]): Rule {
  return { ...shellRule("allow", id, description, does(...deeds), IN_PROJECT), outside: true };
}

function localRules(): Rule[] {
  const writesInProject = { arg: "$writes", within: WORK_FOLDERS };
  return [
    {
      id: "edit-project",
      effect: "allow",
      description: "Edits files in the project",
      action: "write",
      when: [IN_PROJECT],
    },
    {
      ...shellRule("allow", "contained", "Runs any command inside the sandbox", {
        arg: "$command",
        doesNot: OUTSIDE_DEEDS,
      }),
      contained: true,
    },
    shellRule(
      "allow",
      "local-work",
      "Changes files, builds, tests, installs listed dependencies and commits, in the project",
      does("read", "write", "build", "install", "commit"),
      READABLE,
      writesInProject,
    ),
    shellRule("allow", "own-programs", "Runs the project's main program", command(OWN_PROGRAMS), IN_PROJECT),
    shellRule(
      "allow",
      "dev-server",
      "Asks a development server on this machine",
      does("connect", "write"),
      { arg: "$url", matches: DEV_SERVER },
      IN_PROJECT,
    ),
  ];
}

function webRules(): Rule[] {
  return [
    { id: "web-search", effect: "allow", description: "Searches the web", action: "search" },
    {
      id: "documentation",
      effect: "allow",
      description: "Fetches well-known documentation sites",
      action: "fetch",
      when: [{ arg: "$url", host: DOCUMENTATION_HOSTS }],
    },
    {
      id: "code-pages",
      effect: "allow",
      description: "Fetches public pages of GitHub",
      server: "builtin",
      tool: [...new Set(FETCH_TOOLS)],
      when: [{ arg: "$url", host: CODE_HOSTS }],
    },
  ];
}

/** A hold rule beats every allow rule, so nothing that is learned later opens these. */
function holdRules(): Rule[] {
  const changes: Pick<Rule, "effect" | "action"> = { effect: "hold", action: ["shell", "write"] };
  // The folder is named so that removing or replacing the whole project counts too.
  const guarded = [...GUARD_FILES, "$project/.claude"];
  return [
    {
      id: "settings",
      ...changes,
      description: SETTINGS,
      when: [{ arg: "$writes", glob: guarded, except: [FIXTURES] }],
    },
    {
      id: "secret-files",
      ...changes,
      description: "This changes a file that holds secrets",
      when: [{ arg: "$writes", glob: [...SECRET_FILES, ...HOME_SECRETS], except: [...SAMPLE_FILES, FIXTURES] }],
    },
    shellRule("hold", "grave", "This cannot be taken back, or acts as you on another machine", does(...GRAVE_DEEDS)),
    shellRule(
      "hold",
      "discard",
      "This throws work or data away, or skips the project's checks",
      does("discard", "wipe", "skip-checks"),
    ),
  ];
}

/** Other programs, hosts and tools are left to the default, so that learning and "Allow calls like this" can open them. */
function codingMandate(...boundary: Rule[]): Omit<Mandate, "name"> {
  return {
    safeVariables: CODING_VARIABLES,
    sandbox: { write: WORK_FOLDERS, hide: [...SECRET_FILES, ...HOME_SECRETS], show: SAMPLE_FILES, hosts: [REGISTRIES] },
    rules: [
      ...readingRules(),
      ...localRules(),
      ...webRules(),
      outside("git-fetch", "Fetches from the repository's remotes", "pull"),
      ...boundary,
      ...holdRules(),
    ],
  };
}

export function cautiousCoding(): Omit<Mandate, "name"> {
  const looks = crossed("gh pr, gh issue, gh run", "view *, list *").concat(
    crossed("gh", "pr diff *, pr checks *, pr status, run watch *"),
  );
  const rule = outside("pull-request-status", "Looks at pull requests, issues and checks", "read-forge");
  return codingMandate({ ...rule, when: [command(looks), ...(rule.when ?? [])] });
}

export function pullRequestCoding(): Omit<Mandate, "name"> {
  return codingMandate(
    outside("push-branch", "Pushes a branch other than the default, without force", "push"),
    outside("read-forge", "Reads from GitHub or GitLab", "read-forge"),
    outside("pull-requests", "Opens, edits and comments on pull requests", "pull-request"),
  );
}
