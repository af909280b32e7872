import { crossed, listed, withAnyWords } from "./parts.ts";

// A project's task or script can do anything, so only those whose names say that they build or check are listed.

const CHECKS = "test* *, build* *, lint* *, type*check* *, check* *";
const OTHER_SCRIPTS = "format* *, fmt *, dev *, start, coverage *, e2e *, bench *, clean, *generate, codegen";
const JS_TOOLS = withAnyWords(
  "tsc, vue-tsc, svelte-check, vitest, jest, mocha, eslint, prettier, biome, stylelint, markdownlint-cli2, playwright test",
  "vite build, next build, next lint, ng build, ng test, ng lint, prisma generate, prisma validate",
);

export const JAVASCRIPT = [
  ...crossed("npm run, pnpm, pnpm run, yarn, bun run", CHECKS, OTHER_SCRIPTS),
  ...crossed("yarn run, pnpm -r, pnpm --filter *, pnpm --filter * run, npm -w * run, yarn workspace *", CHECKS),
  ...crossed("npm, pnpm, yarn, bun", "run, ls *, list *, why *, outdated, audit, install, i"),
  ...crossed("pnpm, yarn", "tsc *, vitest *, jest *, eslint *, prettier *, install --frozen-lockfile"),
  ...crossed("npx, pnpm exec", ...JS_TOOLS),
  ...JS_TOOLS.map((tool) => `./node_modules/.bin/${tool}`),
  ...listed("npm test *, npm start, npm ci, npm view *, npm uninstall *, npm pack --dry-run, npm pkg get *"),
  ...listed("bun test *, tsc *, node --test *, node --check *"),
  ...crossed("timeout *", "npm test *, npm run test* *, npm run build, pnpm test *, npx vitest *, npx jest *"),
];

const PYTHON_TOOLS = withAnyWords("pytest, ruff, mypy, pyright, black, flake8, isort, pylint");
const DJANGO = "test *, check *, makemigrations *, showmigrations *, sqlmigrate *, runserver";

export const PYTHON = [
  ...PYTHON_TOOLS,
  ...crossed("uv run, poetry run, python -m, python3 -m", ...PYTHON_TOOLS),
  ...crossed("python -m, python3 -m", "unittest *, py_compile *, compileall *, json.tool *, venv *"),
  ...crossed(".venv/bin/python -m, uv run python -m, coverage run -m, timeout *", "pytest *"),
  ...crossed("python manage.py, python3 manage.py, uv run python manage.py", DJANGO),
  ...crossed("pip, pip3, python -m pip", "list *, freeze, show *, check, install -e ., install -r requirements*.txt"),
  ...listed("uv sync, uv lock, uv tree, uv venv, uv pip list, poetry install, poetry show *, poetry check"),
  ...withAnyWords(".venv/bin/pytest, .venv/bin/ruff, .venv/bin/mypy, tox, coverage report, pre-commit run"),
  ...crossed("source, .", ".venv/bin/activate, venv/bin/activate"),
];

export const OTHER_LANGUAGES = [
  ...crossed("cargo", "build *, check *, test *, nextest *, clippy *, fmt *, run *, doc *, bench *, tree *"),
  ...crossed("cargo", "metadata *, clean"),
  ...crossed("go", "build *, test *, vet *, fmt *, run . *, run ./cmd/* *, list *, doc *, generate *, tool cover *"),
  ...crossed("go", "env, env GO*, mod tidy, mod download, mod verify, mod why *"),
  ...crossed("timeout *", "cargo test *, go test *"),
  ...withAnyWords("gofmt, goimports, staticcheck, golangci-lint run, rustfmt, shellcheck, clang-format"),
  ...withAnyWords("cmake --build, cmake -S, cmake -B, ctest, swift build, swift test, mix test, mix compile"),
  ...crossed("mvn, ./mvnw", "test *, compile *, package *, verify *, clean *, -q *"),
  ...crossed("gradle, ./gradlew", "test *, build *, check *, clean, :*:test *, :*:build, :*:check, :*:compile*"),
  ...crossed("dotnet", "build *, test *, format *, restore"),
  ...listed("bundle install, bundle exec rspec *, bundle exec rubocop *, bin/rails test *, vendor/bin/phpunit *"),
];

const TARGETS = "all, build*, test*, check*, lint*, fmt, format, typecheck, coverage, generate, clean";

/** One target at a time, since `make test ship` runs both. */
export const MAKE = [
  ...listed("make, make -j*, make -C build, make test* *=*, just --list"),
  ...crossed("make, make -j*, make -C *, make clean, just", TARGETS),
];

const SCRIPTS = listed("test, check, lint, build, gen, bench, profil").map((name) => `scripts/${name}* *`);

export const OWN_PROGRAMS = [
  ...SCRIPTS.flatMap((script) => [script, `./${script}`, `bash ./${script}`]),
  ...crossed("bash, node, npx tsx, python, python3", ...SCRIPTS),
  ...crossed("node, npx tsx", "index.*s *, src/index.*s *, src/server.*s, dist/index.js *, dist/cli.js *, *.test.*s"),
  ...crossed("python, python3, uv run python", "main.py *, app.py, -m *.cli *, test*.py *"),
  ...listed("./target/debug/* *, ./build/*test* *"),
];
