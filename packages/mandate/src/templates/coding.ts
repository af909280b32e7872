import type { Rule } from "../types.ts";
import { command, crossed, EDITORS, GUARD_FILES, IN_PROJECT, listed, SHELL, withAnyWords } from "./parts.ts";
import { readingRules } from "./reading.ts";

export const CODING_VARIABLES = listed(
  "CI, NODE_ENV, DEBUG, NO_COLOR, FORCE_COLOR, TZ, LANG, LC_ALL, PORT, LOG_LEVEL, RAILS_ENV, RUST_BACKTRACE, RUST_LOG",
  "DJANGO_SETTINGS_MODULE, CGO_ENABLED, GOOS, GOARCH, PYTHONUNBUFFERED, PYTHONDONTWRITEBYTECODE",
  "PYTHONPATH=., PYTHONPATH=src, GIT_EDITOR=true, GIT_PAGER=cat, PAGER=cat",
);

const JS_TOOLS =
  "tsc, vue-tsc, svelte-check, vitest, jest, mocha, stylelint, markdownlint-cli2, eslint, prettier, biome, playwright test, vite build, next build";
const PYTHON_TOOLS = "pytest, ruff, mypy, pyright, black, flake8, isort, coverage, pylint, pre-commit run";
const PACKAGE_SCRIPTS = "test *, build *, lint *, typecheck *, format *, check *";
const CHECK_SCRIPTS = "scripts/test*, scripts/check*, scripts/lint*, scripts/build*";
const RUNNERS =
  "npm, pnpm, yarn, bun, make, just, mvn, mvnw, gradle, gradlew, rake, bundle, node, python, python3, tsx";

const BUILD_AND_TEST = [
  ...crossed("npm, pnpm, yarn, bun", "run *, test *, ls *, why *, outdated, audit, install"),
  ...crossed("pnpm, yarn, pnpm -r, pnpm --filter *", PACKAGE_SCRIPTS, "test:* *, lint:* *"),
  ...crossed("pnpm, yarn", "tsc *, vitest *, jest *, eslint *, prettier *, install --frozen-lockfile"),
  ...crossed("npx, pnpm exec", ...withAnyWords(JS_TOOLS)),
  ...listed(
    "npm ci, npm list *, npm view *, npm uninstall *, npm pack --dry-run, npm start, pnpm dev, pnpm --filter * run *, ./target/debug/* *",
  ),
  ...withAnyWords(JS_TOOLS).map((tool) => `./node_modules/.bin/${tool}`),
  ...withAnyWords(CHECK_SCRIPTS).flatMap((script) => [`./${script}`, script, `bash ${script}`, `bash ./${script}`]),
  ...crossed("node", "*.js *, *.mjs *, *.cjs *, *.ts *, --test *, --check *"),
  ...crossed("tsx, npx tsx", "*.ts *"),
  ...withAnyWords("tsc, tox", PYTHON_TOOLS),
  ...crossed("uv run, poetry run", "pytest *, ruff *, mypy *, python *.py *, python -m pytest *"),
  ...crossed("python, python3, .venv/bin/python", "*.py *, -m pytest *, -m unittest *, -m mypy *, -m py_compile *"),
  ...crossed("pip, pip3, python -m pip", "list, freeze, show *, install -e ., install -r requirements*.txt"),
  ...listed("uv sync, poetry install, python3 -m venv *, python -m venv *, .venv/bin/pytest *, .venv/bin/ruff *"),
  ...crossed("source, .", ".venv/bin/activate, venv/bin/activate"),
  ...crossed(
    "cargo",
    "build *, check *, test *, nextest *, clippy *, fmt *, run *, doc *, bench *, tree *, metadata *, clean",
  ),
  ...crossed(
    "go",
    "build *, test *, vet *, fmt *, run .* *, list *, doc *, generate *, tool cover *, env, env GO*, mod tidy, mod download",
  ),
  ...withAnyWords("gofmt, golangci-lint run, make, cmake --build, cmake -S, cmake -B, ctest, shellcheck"),
  ...crossed("mvn, ./mvnw", "test *, compile *, package *, verify *, clean *, -q *"),
  ...crossed("gradle, ./gradlew", "test *, build *, check *, :* *"),
  ...crossed("dotnet", "build *, test *, restore"),
  ...listed("bundle install, bundle exec rspec *, bundle exec rubocop *, bin/rails test *"),
  ...crossed(
    "timeout *",
    "npm test *, npm run *, pnpm test *, npx vitest *, npx jest *, pytest *, cargo test *, go test *",
  ),
];

const LOCAL_GIT = [
  ...crossed("git", "add *, commit *, checkout *, switch *, restore *, branch *, stash *, tag *, mv *, rm *, reset *"),
  ...crossed("git", "merge *, rebase *, cherry-pick *, revert *, init, bisect start *, bisect good *, bisect bad *"),
  ...crossed(
    "git",
    "bisect reset, fetch, fetch --all, fetch origin *, pull, pull origin *, pull --rebase, pull --ff-only",
  ),
  ...crossed("git", "pull --rebase origin *"),
  ...crossed("gh pr", "view *, list *, diff *, checks *, status"),
  ...crossed("gh issue, gh run", "view *, list *"),
];

const DOCUMENTATION_HOSTS = listed(
  "github.com, raw.githubusercontent.com, docs.github.com, stackoverflow.com, developer.mozilla.org, en.wikipedia.org",
  "nodejs.org, www.npmjs.com, www.typescriptlang.org, react.dev, nextjs.org, vite.dev, vitest.dev, playwright.dev",
  "docs.python.org, pypi.org, docs.pytest.org, docs.djangoproject.com, fastapi.tiangolo.com, docs.rs, doc.rust-lang.org",
  "go.dev, pkg.go.dev, learn.microsoft.com, docs.docker.com, www.postgresql.org",
);

const FILE_COMMANDS = "mkdir, touch, cp, mv, rm, rmdir, tee";

function allow(id: string, shell: string[]): Rule {
  return { id, effect: "allow", ...SHELL, when: [command(shell), IN_PROJECT] };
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
    { id: "edit-project", effect: "allow", ...EDITORS, when: [IN_PROJECT] },
    allow("shell-edit", withAnyWords(FILE_COMMANDS, "chmod +x, export")),
    allow("build-and-test", BUILD_AND_TEST),
    allow("git-local", LOCAL_GIT),
    { id: "web-search", effect: "allow", server: "builtin", tool: "WebSearch" },
    {
      id: "documentation",
      effect: "allow",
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
          "stash drop, stash clear, stash -a, stash --all, commit --no-verify",
        ),
      ),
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
        ...listed("python* -c*.py, python* -m*.py, cargo --config, tox exec, mvn exec:*, mvnw exec:*"),
      ]),
    ),
  ];
}
