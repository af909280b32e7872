import { crossed, listed, withAnyWords } from "./parts.ts";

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
export const RUNNERS =
  "npm, pnpm, yarn, bun, make, just, mvn, mvnw, gradle, gradlew, rake, bundle, node, python, python3, tsx";

export const BUILD_AND_TEST = [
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

export const LOCAL_GIT = [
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

export const DOCUMENTATION_HOSTS = listed(
  "github.com, raw.githubusercontent.com, docs.github.com, stackoverflow.com, developer.mozilla.org, en.wikipedia.org",
  "nodejs.org, www.npmjs.com, www.typescriptlang.org, react.dev, nextjs.org, vite.dev, vitest.dev, playwright.dev",
  "docs.python.org, pypi.org, docs.pytest.org, docs.djangoproject.com, fastapi.tiangolo.com, docs.rs, doc.rust-lang.org",
  "go.dev, pkg.go.dev, learn.microsoft.com, docs.docker.com, www.postgresql.org",
);

export const FILE_COMMANDS = "mkdir, touch, cp, mv, rm, rmdir, tee";
