import type { Rule } from "../types.ts";
import { JAVASCRIPT, MAKE, OTHER_LANGUAGES, OWN_PROGRAMS, PYTHON } from "./coding-builds.ts";
import { DEV_SERVER, DOCUMENTATION_HOSTS, FILE_COMMANDS, LOCAL_GIT, RUNNERS } from "./coding-lists.ts";
import { command, crossed, EDITORS, GUARD_FILES, IN_PROJECT, listed, SHELL, withAnyWords } from "./parts.ts";
import { readingRules } from "./reading.ts";

function allow(id: string, description: string, shell: string[]): Rule {
  return { id, effect: "allow", description, ...SHELL, when: [command(shell), IN_PROJECT] };
}

function hold(id: string, description: string, ...when: NonNullable<Rule["when"]>): Rule {
  return { id, effect: "hold", description, ...SHELL, when };
}

/** Pushes, other hosts and the rest are left to the default, so that "Allow calls like this" can open them. */
export function codingRules(): Rule[] {
  const settings = "This changes the settings of a hook, an MCP server, git, CI or Sayso";
  // The folder is named so that removing or replacing the whole project counts too.
  const guarded = { arg: "$paths", glob: [...GUARD_FILES, "$project/.claude"] };
  return [
    ...readingRules(),
    { id: "edit-project", effect: "allow", description: "Edits files in the project", ...EDITORS, when: [IN_PROJECT] },
    allow(
      "shell-edit",
      "Makes, copies, moves and deletes files in the project",
      withAnyWords(FILE_COMMANDS, "chmod +x, export"),
    ),
    allow("javascript", "Builds, checks and tests JavaScript and TypeScript", JAVASCRIPT),
    allow("python", "Checks and tests Python", PYTHON),
    allow("other-languages", "Builds, checks and tests Rust, Go, C, Java, .NET, Ruby and others", OTHER_LANGUAGES),
    allow("make", "Runs the make targets that build, check and test", MAKE),
    allow("own-programs", "Runs the project's main program, and scripts named for building or testing", OWN_PROGRAMS),
    allow("dev-server", "Fetches a page from a development server on this machine", DEV_SERVER),
    allow("git-local", "Commits, branches and fetches, but does not push", LOCAL_GIT),
    { id: "web-search", effect: "allow", description: "Searches the web", server: "builtin", tool: "WebSearch" },
    {
      id: "documentation",
      effect: "allow",
      description: "Fetches well-known documentation sites",
      server: "builtin",
      tool: "WebFetch",
      when: [{ arg: "url", host: DOCUMENTATION_HOSTS }],
    },
    { id: "settings", effect: "hold", description: settings, ...EDITORS, when: [guarded] },
    hold(
      "settings-by-shell",
      settings,
      command([
        ...listed(FILE_COMMANDS, RUNNERS, "chmod, sed -i, sed --in-place, npx, tsc, go, cargo, cmake, dotnet"),
        ...crossed("git", "checkout, restore, mv, rm, stash"),
      ]),
      guarded,
    ),
    hold("delete-sources", "This deletes a whole source folder", command(listed("rm -r, rm -R, rm --recursive")), {
      arg: "$paths",
      glob: ["$project/{src,lib,app,apps,packages,cmd,internal,test,tests,docs,README.md}"],
    }),
    hold(
      "git-discard",
      "This throws work away, or skips the project's checks",
      command(
        crossed(
          "git",
          "reset --hard, checkout -f, checkout --force, checkout ., restore ., branch -D",
          "switch -f, switch --force, switch --discard-changes, branch -f, branch --force, rm -f, commit -n",
          "stash drop, stash clear, stash -a, stash --all, commit --no-verify",
        ),
      ),
    ),
    hold(
      "secret-search",
      "A search of the whole project for this would also print it from .env",
      command(crossed("grep -r ., grep -R .", "*API_KEY*, *SECRET*, *PASSWORD*, *_TOKEN*")),
    ),
    hold(
      "publishing",
      "This looks like publishing or deploying",
      command(listed(RUNNERS)),
      command(
        crossed(
          "*",
          "deploy, deploy:*, deploy-*, *:deploy, *deploy.*, publish*, *:publish*, release, release:*, *release.*, push, upload",
        ),
      ),
    ),
    hold(
      "destroying",
      "This looks like wiping a database or an environment",
      command(listed(RUNNERS, "uv, poetry, rails")),
      command(crossed("*", "destroy*, *:destroy, *:reset, *-reset, *:drop, *-drop, *:wipe, flush, reset_db, *:prod")),
    ),
    hold(
      "runs-other-code",
      "This option runs code that is not in the project",
      command([
        ...crossed("git", "rebase -x, rebase --exec, merge -s, --strategy"),
        ...crossed("node, tsx", "-e, -p, --eval, --print, --import, --require"),
        ...crossed("npm, pnpm, yarn", "--script-shell, --node-options, --registry, -g, --global"),
        ...crossed("go", "-exec, -toolexec, -vettool, *@*"),
        ...crossed("make", "--eval, -E, -f -, SHELL=*, *$(*, install"),
        ...listed("python* -c*.py, python* -m*.py, cargo --config, tox exec, cmake --build install"),
        ...crossed("mvn, mvnw", "*:*"),
      ]),
    ),
  ];
}
