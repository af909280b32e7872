import { crossed, listed } from "./parts.ts";

export const CODING_VARIABLES = listed(
  "CI, NODE_ENV, DEBUG, NO_COLOR, FORCE_COLOR, TZ, LANG, LC_ALL, PORT, LOG_LEVEL, RAILS_ENV, RUST_BACKTRACE, RUST_LOG",
  "DJANGO_SETTINGS_MODULE, CGO_ENABLED, GOOS, GOARCH, PYTHONUNBUFFERED, PYTHONDONTWRITEBYTECODE",
  "PYTHONPATH=., PYTHONPATH=src, GIT_EDITOR=true, GIT_PAGER=cat, PAGER=cat",
);

export const RUNNERS =
  "npm, pnpm, yarn, bun, make, just, mvn, mvnw, gradle, gradlew, rake, bundle, node, python, python3, tsx";

export const LOCAL_GIT = [
  ...crossed("git", "add *, commit *, checkout *, switch *, restore *, branch *, stash *, tag *, mv *, rm *, reset *"),
  ...crossed("git", "merge *, rebase *, cherry-pick *, revert *, init, bisect start *, bisect good *, bisect bad *"),
  ...crossed(
    "git",
    "bisect reset, fetch, fetch --all, fetch origin *, pull, pull origin *, pull --rebase, pull --ff-only",
  ),
  ...crossed("git", "pull --rebase origin *, fetch --prune, fetch --tags, ls-remote origin, clean -n, apply --check *"),
  ...crossed("gh pr", "view *, list *, diff *, checks *, status"),
  ...crossed("gh issue, gh run", "view *, list *"),
  ...listed("gh run watch *, gh repo view, gh workflow list, gh release list"),
];

/** Each port is written out, since `localhost:*` would also fit `localhost:x@example.com`. */
export const DEV_SERVER = crossed(
  "curl, curl -s, curl -sS, curl -i",
  ...["3000", "5173", "8000", "8080"].flatMap((port) => [`http://localhost:${port}`, `http://localhost:${port}/*`]),
);

export const DOCUMENTATION_HOSTS = listed(
  "github.com, raw.githubusercontent.com, docs.github.com, stackoverflow.com, developer.mozilla.org, en.wikipedia.org",
  "nodejs.org, www.npmjs.com, www.typescriptlang.org, react.dev, nextjs.org, vite.dev, vitest.dev, playwright.dev",
  "docs.python.org, pypi.org, docs.pytest.org, docs.djangoproject.com, fastapi.tiangolo.com, docs.rs, doc.rust-lang.org",
  "go.dev, pkg.go.dev, learn.microsoft.com, docs.docker.com, www.postgresql.org",
);

export const FILE_COMMANDS = "mkdir, touch, cp, mv, rm, rmdir, tee";
