import { crossed, listed } from "./parts.ts";

export const CODING_VARIABLES = listed(
  "CI, NODE_ENV, DEBUG, NO_COLOR, FORCE_COLOR, TZ, LANG, LC_ALL, PORT, LOG_LEVEL, RAILS_ENV, RUST_BACKTRACE, RUST_LOG",
  "DJANGO_SETTINGS_MODULE, CGO_ENABLED, GOOS, GOARCH, PYTHONUNBUFFERED, PYTHONDONTWRITEBYTECODE",
  "PYTHONPATH=., PYTHONPATH=src, GIT_EDITOR=true, GIT_PAGER=cat, PAGER=cat, GH_PAGER=cat",
);

export const OWN_PROGRAMS = [
  ...crossed("node, tsx", "index.*s *, src/index.*s *, src/server.*s, dist/index.js *, dist/cli.js *"),
  ...crossed("python, python3", "main.py *, app.py, -m *.cli *"),
  ...listed("./target/debug/* *"),
];

/** Sayso's own port is not among them. */
export const DEV_SERVER = String.raw`(http://)?(localhost|127\.0\.0\.1):([345]\d\d\d|80[08]\d)([/?].*)?`;

export const DOCUMENTATION_HOSTS = listed(
  "docs.github.com, stackoverflow.com, developer.mozilla.org, en.wikipedia.org",
  "nodejs.org, www.npmjs.com, www.typescriptlang.org, react.dev, nextjs.org, vite.dev, vitest.dev, playwright.dev",
  "docs.python.org, pypi.org, docs.pytest.org, docs.djangoproject.com, fastapi.tiangolo.com, docs.rs, doc.rust-lang.org",
  "go.dev, pkg.go.dev, learn.microsoft.com, docs.docker.com, www.postgresql.org, git-scm.com",
  "code.claude.com, docs.claude.com, platform.claude.com, docs.anthropic.com, developers.openai.com, platform.openai.com",
  "modelcontextprotocol.io, docs.gitlab.com, docs.npmjs.com, pnpm.io, bun.com, docs.deno.com, eslint.org, tailwindcss.com",
  "docs.astral.sh, peps.python.org, crates.io, kubernetes.io, docs.aws.amazon.com, developer.apple.com, man7.org",
);

/** Anyone can receive data on these, so a page may be fetched and a command may not connect. */
export const CODE_HOSTS = listed("github.com, raw.githubusercontent.com");
