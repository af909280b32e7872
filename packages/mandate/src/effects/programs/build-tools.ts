import { guessAtTask, guessAtWord } from "../guesses.ts";
import { doesInstead, type Programs, plainWord, type Reading, type Usage } from "../usage.ts";
import {
  ADDS,
  ALSO_RUNS,
  BUILDS,
  CONFIGURES,
  INSTALLS,
  LOOKS,
  PUBLISHES,
  RUNS,
  RUNS_TASK,
  RUNS_TASKS,
  RUNS_TOOL,
  SIGNS_IN,
} from "./parts.ts";

/** Make runs `X!=command` at once, and pastes other values into its recipes, where some name a program. */
const PLAIN_MAKE_VARIABLE =
  /^(?!(SHELL|MAKE\w*|CC|CXX|LD|AR|RM|GO|PYTHON\d?|NODE|P?NP[MX]|YARN|PYTEST|PIP|UV|CARGO|DOCKER|GIT|PATH|\w*(CMD|COMMAND|BIN|EXEC|RUNNER))=)\w+=[\w./,:@+-]*$/;

function readTargets(reading: Reading): void {
  const targets = reading.operands.filter(({ text }) => !text.includes("=") && !/^\d+$/.test(text));
  for (const word of reading.operands.filter(({ text }) => text.includes("="))) {
    if (!word.known || !PLAIN_MAKE_VARIABLE.test(word.text)) reading.deeds.add("run");
    guessAtWord(word, reading);
  }
  for (const word of targets.length > 0 ? targets : [plainWord("all")]) guessAtTask(word, false, reading);
}

const MAKE: Usage = {
  does: "nothing",
  open: true,
  operands: "text*",
  options: { folder: "-C --directory", read: "-f --file --makefile", text: "-E --eval" },
  with: { "-e -E --eval -f --file --makefile -c --command": ALSO_RUNS },
  refine: readTargets,
};

/** A package of the project, and not one to download. */
const isLocalPackage = (text: string): boolean => /^\.|\.go$/.test(text) && !text.includes("@");

const GO_BUILDS: Usage = {
  ...BUILDS,
  options: {
    text: "-run -skip -bench -tags -timeout -count -ldflags -gcflags",
    write: "-o -coverprofile -cpuprofile -memprofile",
  },
  refine({ values, deeds }) {
    if (values.some(({ word }) => /@|-extld|-toolexec/.test(word.text))) deeds.add("run");
  },
};

export const BUILD_TOOLS: Programs = {
  "make gmake just task rake ninja": MAKE,
  "mise moon": {
    open: true,
    options: { folder: "-C --cd" },
    sub: {
      "run r": {
        ...RUNS_TASK,
        refine(reading) {
          const further = reading.operands.filter((_word, at, all) => all[at - 1]?.text === ":::");
          for (const word of further) guessAtTask(word, false, reading);
        },
      },
      "exec x": RUNS_TOOL,
      "ls list current which where tasks": LOOKS,
      "install i": INSTALLS,
      "use trust settings set": CONFIGURES,
      "*": RUNS_TASK,
    },
  },
  go: {
    open: true,
    options: { folder: "-C" },
    sub: {
      "build test vet fmt generate fix": GO_BUILDS,
      run: {
        ...GO_BUILDS,
        refine: ({ operands: [first], deeds }) =>
          void (first && isLocalPackage(first.text) ? undefined : deeds.add("run")),
      },
      "list doc version": { ...LOOKS, open: true, options: { text: "-f" } },
      env: { ...LOOKS, with: { "-w -u": { also: "configure" } } },
      mod: { sub: { "tidy download vendor": { does: "install" }, "verify why graph": LOOKS, init: BUILDS } },
      tool: { sub: { "cover vet": GO_BUILDS } },
      clean: BUILDS,
      "get install": ADDS,
    },
  },
  cargo: {
    open: true,
    shares: true,
    options: { text: "-p --package --features --config", any: "--manifest-path" },
    with: { "--config -Z": ALSO_RUNS },
    sub: {
      "build b check c test t nextest clippy fmt run r doc bench clean": BUILDS,
      "tree metadata search": LOOKS,
      fetch: { does: "install" },
      "add install update remove": ADDS,
      "publish yank owner release": PUBLISHES,
      "login logout": SIGNS_IN,
    },
  },
  "mvn mvnw": {
    ...RUNS_TASKS,
    options: { text: "-pl -P -T", any: "-f -s" },
    // `plugin:goal` downloads and runs a plugin.
    refine: ({ operands, deeds }) => void (operands.some(({ text }) => text.includes(":")) && deeds.add("run")),
  },
  "gradle gradlew": {
    ...RUNS_TASKS,
    options: { text: "--tests -x", folder: "-p --project-dir" },
    with: { "-I --init-script": ALSO_RUNS, "--scan": { also: "connect" } },
  },
  dotnet: {
    open: true,
    sub: {
      "build test format clean": BUILDS,
      restore: { does: "install", open: true },
      add: ADDS,
      nuget: { sub: { "push delete": PUBLISHES } },
    },
  },
  sbt: RUNS_TASKS,
  "swift mix zig dart flutter bazel": {
    open: true,
    sub: {
      "build test compile format analyze": BUILDS,
      "hex.publish": PUBLISHES,
      do: { ...RUNS_TASKS, also: "run" },
      run: { ...RUNS_TASK, also: "run" },
    },
  },
  "bundle composer": {
    open: true,
    sub: { install: INSTALLS, exec: RUNS_TOOL, "list show outdated": LOOKS, "add require update": ADDS },
  },
  gem: { open: true, sub: { "push yank": PUBLISHES, install: ADDS, "list search": LOOKS, build: BUILDS } },
  rails: RUNS_TASK,
  cmake: {
    ...BUILDS,
    options: { task: "-t --target" },
    with: { "-E -P --install": ALSO_RUNS },
  },
  ctest: { ...BUILDS, with: { "-S -SP -D -T --build-and-test": ALSO_RUNS } },
  "golangci-lint": { open: true, sub: { "run fmt version linters cache": BUILDS } },
  goreleaser: { ...PUBLISHES, open: true, sub: { "check build": BUILDS, release: PUBLISHES } },
  [`gofmt gofumpt goimports staticcheck govulncheck rustfmt shellcheck shfmt actionlint hadolint yamllint clang-format
    rspec rubocop phpunit phpstan`]: BUILDS,
  "rustc gcc g++ cc clang clang++ javac": RUNS,
  java: {
    ...RUNS,
    with: { "-version": { refine: (reading) => reading.args.length === 1 && doesInstead(reading, "read") } },
  },
};
