// Two releases of better-sqlite3 are installed, and each Node loads the one that is sound on it. Version 13 brings its
// binaries along, but crashes a Node without Node-API 10 (before 22.14). Version 12 aborts during garbage collection
// if it was compiled for Node 24.19 or later, so it is never the fallback.
import { dirname } from "node:path";
import { SaysoError } from "@sayso/protocol";
import type Sqlite from "better-sqlite3";

export type Connection = Sqlite.Database;

const RELEASE =
  Number(process.versions.napi) >= 10
    ? { name: "better-sqlite3-13", buildScript: "build-release" }
    : { name: "better-sqlite3", buildScript: "install" };

const TOOLS = "Where there is no ready-made binary, SQLite is compiled, which needs Python, make and a C++ compiler.";

let Engine: typeof Sqlite | undefined;

export function openSqlite(file: string, options?: Sqlite.Options): Connection {
  Engine ??= loadEngine();
  return new Engine(file, options);
}

/** The builds give this module to drizzle in place of `better-sqlite3`, which may not be installed. */
export default openSqlite;

export function isSqliteError(error: unknown): error is InstanceType<Sqlite.SqliteError> {
  return Engine !== undefined && error instanceof Engine.SqliteError;
}

function loadEngine(): typeof Sqlite {
  const folder = installedFolder();
  try {
    const engine: typeof Sqlite = require(folder);
    new engine(":memory:").close();
    return engine;
  } catch (cause) {
    const problem = `SQLite's binary is missing, or does not fit this system and Node ${process.version}.`;
    const cure = `npm run ${RELEASE.buildScript} --prefix "${folder}"`;
    throw new SaysoError("sqlite_missing", `${problem} Run this, then start again:\n\n  ${cure}\n\n${TOOLS}`, {
      cause,
    });
  }
}

function installedFolder(): string {
  try {
    return dirname(require.resolve(`${RELEASE.name}/package.json`));
  } catch (cause) {
    const cure = "Install Sayso again with this Node, and without --omit=optional.";
    throw new SaysoError("sqlite_missing", `SQLite is not installed for Node ${process.version}. ${cure} ${TOOLS}`, {
      cause,
    });
  }
}
