import type { ShellWord } from "../../shell/model.ts";
import { guessAtTask, guessAtTasks, guessAtWord } from "../guesses.ts";
import { type Programs, type Reading, type Usage, valuesOf } from "../usage.ts";
import { ADDS, ALSO_RUNS, BUILDS, CONFIGURES, INSTALLS, LOOKS, PUBLISHES, RUNS, RUNS_TOOL } from "./parts.ts";

const DJANGO_CHECKS = /^(test|check|makemigrations|showmigrations|sqlmigrate|runserver)$/;
/** Modules that are used as the program of the same name is. Any other is the project's own, or unknown. */
const MODULES =
  /^(pytest|unittest|ruff|mypy|pyright|black|flake8|isort|pylint|pip|coverage|tox|twine|venv|build|py_compile|compileall|json\.tool)$/;

/** After the script, module or code, the words are no longer Python's. */
function readPython(args: ShellWord[], reading: Reading): void {
  const start = args.findIndex(({ text }) => !/^-([uBOIEsSqb]+|W.+)$/.test(text));
  const [first, ...rest] = start === -1 ? [] : args.slice(start);
  const [second] = rest;
  if (first?.text === "-m" && second?.known && MODULES.test(second.text)) return void reading.inner.push(rest);
  for (const word of rest.slice(first?.text === "-c" ? 1 : 0)) guessAtWord(word, reading);
  if (first?.text === "-m") guessAtTasks(reading);
  if (first?.text === "-V") reading.deeds.add("read");
  else if (!first || first.text.startsWith("-")) reading.deeds.add("run");
  else if (!/(^|\/)(manage|setup)\.py$/.test(first.text)) reading.values.push({ role: "script", word: first });
  else {
    reading.values.push({ role: "name", word: first });
    if (second?.known && DJANGO_CHECKS.test(second.text)) reading.deeds.add("build");
    else
      for (const word of [first, ...rest.filter(({ text }) => /^\w+$/.test(text))]) guessAtTask(word, false, reading);
  }
}

/** A tox environment is often named for a Python, and sometimes for a release. */
function guessAtEnvironments(reading: Reading): void {
  for (const word of valuesOf(reading, "-e -s")) if (!/^py[\d.]*$/.test(word.text)) guessAtTask(word, false, reading);
}

const PIP: Usage = {
  open: true,
  sub: {
    "list freeze show check": LOOKS,
    install: {
      ...INSTALLS,
      options: {
        read: "-r --requirement -c --constraint",
        name: "-e --editable",
        url: "-i --index-url --extra-index-url -f --find-links",
      },
      with: { "--user --break-system-packages --system": { also: "configure" } },
      refine({ values, deeds }) {
        if (values.some(({ word }) => word.text.includes("://"))) deeds.add("add-package");
      },
    },
    uninstall: ADDS,
    config: CONFIGURES,
  },
};

const PROJECT_TOOL: Programs = {
  run: {
    ...RUNS_TOOL,
    options: {
      text: "-p --python --with --extra --group --package",
      folder: "--directory",
      name: "--project",
      read: "--env-file",
    },
    with: { "--with --with-requirements -m --module -s --script": ALSO_RUNS },
  },
  "sync lock install venv": { does: "install", open: true },
  "add remove update": ADDS,
  "tree show check list": LOOKS,
  build: BUILDS,
  "publish upload": PUBLISHES,
};

export const PYTHON: Programs = {
  "python pypy py": { does: "nothing", open: true, parse: readPython },
  pip: PIP,
  "uv poetry pdm pipenv hatch": {
    open: true,
    options: { folder: "--directory -C" },
    sub: { ...PROJECT_TOOL, pip: PIP },
  },
  "uvx pipx": { ...RUNS_TOOL, also: "run", options: { text: "--from --with -p --python" } },
  "pytest py.test": {
    ...BUILDS,
    // It empties its `--basetemp` first.
    options: {
      text: "-k -m -n -p -W --tb --import-mode",
      write: "--junitxml --junit-xml --log-file",
      delete: "--basetemp",
    },
    with: { "--basetemp": { maybe: "discard" } },
    refine(reading) {
      const loadsPlugin = valuesOf(reading, "-p").some(({ text }) => !text.startsWith("no:"));
      if (loadsPlugin || reading.args.some(({ text }) => /addopts=./s.test(text))) reading.deeds.add("run");
    },
  },
  "unittest ruff mypy pyright black flake8 isort pylint py_compile compileall venv build": BUILDS,
  "json.tool": { operands: "read write", options: { text: "--indent" } },
  "tox nox": {
    ...BUILDS,
    options: { text: "-e -s" },
    sub: { "run r p list": BUILDS },
    shares: true,
    with: { "-x --override": ALSO_RUNS },
    refine: guessAtEnvironments,
  },
  coverage: {
    open: true,
    sub: {
      "report html xml json erase combine": BUILDS,
      run: { does: "nothing", open: true, operands: "tool", flags: "-m" },
    },
  },
  "pre-commit": { open: true, sub: { run: BUILDS, "install uninstall": CONFIGURES } },
  twine: { open: true, sub: { check: BUILDS, upload: PUBLISHES } },
  "ruby perl php": { ...RUNS, options: { text: "-e -E" }, with: { "-i": { also: "write" } } },
};
