// The small program that carries a command across the sandbox's wall, with its streams and signals.
// `relay SOCKET WORD…` goes in, and `relay - WORD…` goes out.
import { fstatSync } from "node:fs";
import { connect } from "node:net";
import { isatty } from "node:tty";
import { KEEPER_PORT } from "./runner.ts";
import { runOver } from "./wire.ts";

const [socket = "-", ...argv] = process.argv.slice(2);
const [input, output, errors] = [fstatSync(0), fstatSync(1), fstatSync(2)];

const stopping = new AbortController();
for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => stopping.abort(name));
process.stdout.on("error", () => process.exit(141));

const start = {
  argv,
  cwd: process.cwd(),
  env: process.env,
  input: !input.isCharacterDevice() || isatty(0),
  merged: output.dev === errors.dev && output.ino === errors.ino,
};
const streams = {
  // Opening it changes its mode, which the other programs of a pipeline share.
  get stdin() {
    return process.stdin;
  },
  stdout: process.stdout,
  stderr: process.stderr,
  signal: stopping.signal,
};

runOver(socket === "-" ? connect(KEEPER_PORT, "127.0.0.1") : connect(socket), start, streams).then(({ code }) =>
  process.stderr.write("", () => process.stdout.write("", () => process.exit(code))),
);
