import type { Programs, Usage } from "../usage.ts";
import {
  ADDS,
  ALSO_RUNS,
  BUILDS,
  CONFIGURES,
  INSTALLS,
  LOOKS,
  PUBLISHES,
  RUNS,
  RUNS_CODE,
  RUNS_SCRIPT,
  RUNS_TASK,
  RUNS_TASKS,
  RUNS_TOOL,
  SIGNS_IN,
} from "./parts.ts";

const TOOLS = `tsc tsgo vue-tsc svelte-check vitest jest mocha ava c8 nyc eslint oxlint prettier biome stylelint knip
  markdownlint markdownlint-cli2 esbuild rollup webpack tsup`;

const FETCHES_TOOL: Usage = {
  ...RUNS_TOOL,
  options: { text: "-p --package", line: "-c --call" },
  with: { "-p --package -c --call": ALSO_RUNS },
};

const COMMANDS: Programs = {
  "install i add": INSTALLS,
  "ci dedupe prune rebuild uninstall remove rm un": { does: "install", operands: "text*" },
  "update up upgrade link": ADDS,
  "run run-script rum urn": RUNS_TASK,
  "test t start": BUILDS,
  "exec x": FETCHES_TOOL,
  dlx: { ...FETCHES_TOOL, also: "run" },
  "ls list ll why explain outdated view info show search root bin prefix help": LOOKS,
  audit: { ...LOOKS, sub: { fix: ADDS } },
  pack: BUILDS,
  pkg: { sub: { get: LOOKS } },
  "publish unpublish deprecate dist-tag dist-tags owner access": PUBLISHES,
  "login logout adduser token": SIGNS_IN,
  "config set get": { ...CONFIGURES, maybe: "reveal" },
  "init create version": RUNS,
};

const MANAGER: Usage = {
  open: true,
  shares: true,
  flags: "-r -s -w --recursive --silent --parallel --stream --if-present --workspaces --bun",
  options: { folder: "-C --dir --prefix --cwd", text: "-F --filter --workspace --loglevel --reporter" },
  with: {
    "-g --global --location": { also: "configure" },
    "--node-options --userconfig --globalconfig --git": ALSO_RUNS,
  },
};

/** These take a task's name, or a tool's, for a subcommand. */
const SHORT_COMMANDS: Programs = { ...COMMANDS, [TOOLS]: BUILDS, "*": RUNS_TASK };
const YARN_COMMANDS: Programs = { ...SHORT_COMMANDS, npm: { sub: COMMANDS } };

export const JAVASCRIPT: Programs = {
  npm: {
    ...MANAGER,
    options: { ...MANAGER.options, text: "-w --workspace --loglevel" },
    // It takes the start of a subcommand for the whole.
    sub: { ...COMMANDS, "pu pub publ publi publis unp unpu unpub unpubl unpubli unpublis": PUBLISHES },
  },
  pnpm: { ...MANAGER, sub: { ...SHORT_COMMANDS, "recursive multi m": { sub: SHORT_COMMANDS } } },
  yarn: {
    ...MANAGER,
    does: "install",
    sub: {
      ...YARN_COMMANDS,
      workspace: { sub: { "?": { sub: YARN_COMMANDS } } },
      workspaces: { sub: { foreach: { flags: "-A -p -t --all", sub: YARN_COMMANDS }, run: RUNS_TASK } },
    },
  },
  bun: {
    ...MANAGER,
    with: { ...MANAGER.with, "-e --eval -p --print": ALSO_RUNS },
    sub: { ...SHORT_COMMANDS, build: BUILDS },
  },
  "npx pnpx bunx": FETCHES_TOOL,
  "node tsx ts-node": {
    ...RUNS_SCRIPT,
    options: { text: "-e --eval -p --print", read: "--env-file", any: "-r --require --import --loader" },
    with: {
      "--test -c --check": { does: "build", operands: "any*" },
      "-v": LOOKS,
      "--run": RUNS_TASK,
      "-e --eval -p --print": { ...RUNS_CODE, also: "run" },
      "-r --require --import --loader": ALSO_RUNS,
    },
  },
  deno: { open: true, sub: { "test check lint fmt": BUILDS, task: RUNS_TASK, run: RUNS_SCRIPT, publish: PUBLISHES } },
  [TOOLS]: BUILDS,
  "vite next nuxt astro ng playwright cypress prisma": {
    ...BUILDS,
    shares: true,
    sub: { "build dev preview lint check test run generate validate format": BUILDS },
  },
  "turbo nx": {
    open: true,
    shares: true,
    options: { task: "-t --target --targets" },
    sub: { run: RUNS_TASKS, "*": RUNS_TASKS },
  },
  // `lerna version` pushes its commit and tags.
  lerna: { open: true, sub: { "publish version": PUBLISHES } },
  concurrently: { ...RUNS, mayWrap: true },
  "semantic-release release-it np gh-pages": { ...PUBLISHES, open: true },
};
