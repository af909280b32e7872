// Which resident gate a hook belongs to. The hook works this out before every tool call, so it must be cheap.
import { lstatSync, readlinkSync, statSync } from "node:fs";
import { hostname } from "node:os";
import { dirname, join, resolve, sep } from "node:path";
import { type Environment, settingsFile, stateFolder } from "@sayso/client";

/** What decides the service, the key and how the service is reached. Hooks that differ in one have different gates. */
const CONNECTION_VARIABLE =
  /^(?:SAYSO_(?:URL|KEY)|NODE_(?:OPTIONS|EXTRA_CA_CERTS|TLS_\w+|USE_\w+)|SSL_CERT_\w+|(?:HTTPS?|ALL|NO)_PROXY)$/i;
const FOLDER_VARIABLE = /^(?:HOME|PATH|XDG_(?:CONFIG|STATE)_HOME)$/;
/** macOS allows 104 bytes, and a gate first listens under a name with its pid added. */
const LONGEST_PATH_BYTES = 95;

function variables(env: Environment, wanted: RegExp): [string, string | undefined][] {
  return Object.keys(env)
    .filter((name) => wanted.test(name))
    .sort()
    .map((name) => [name, env[name]]);
}

/** A gate outlives the hook that starts it, so it is given none of that hook's other secrets. */
export function gateEnvironment(env: Environment): Environment {
  return Object.fromEntries([...variables(env, CONNECTION_VARIABLE), ...variables(env, FOLDER_VARIABLE)]);
}

/** Changes when the file is written or replaced, even by a package that gives every file the same date. */
function stamp(file: string): string {
  const found = statSync(file, { throwIfNoEntry: false });
  return `${file} ${found?.ino} ${found?.ctimeMs}`;
}

/** A container may share the home folder, but sees other files and another network. */
function namespaces(): string[] {
  return process.platform === "linux" ? ["mnt", "net"].map((kind) => readlinkSync(`/proc/self/ns/${kind}`)) : [];
}

/** Two rounds of FNV-1a. It only picks a name, and loading `node:crypto` would cost a tenth of the hook's life. */
function shortHash(text: string): string {
  let [one, other] = [0x811c9dc5, 0x1505];
  for (let at = 0; at < text.length; at++) {
    one = Math.imul(one ^ text.charCodeAt(at), 0x01000193);
    other = Math.imul(other ^ text.charCodeAt(at), 0x5bd1e995);
  }
  return (one >>> 0).toString(36) + (other >>> 0).toString(36);
}

/** Mandates let an agent write in its project, and cannot know that the state folder was moved there. */
function isMovedIntoProject(folder: string, { XDG_STATE_HOME, CLAUDE_PROJECT_DIR }: Environment): boolean {
  return Boolean(XDG_STATE_HOME) && folder.startsWith(join(resolve(CLAUDE_PROJECT_DIR || "."), sep));
}

/** True also if it is not there yet. */
export function isPrivateFolder(folder: string): boolean {
  const found = lstatSync(folder, { throwIfNoEntry: false });
  return !found || (found.isDirectory() && found.uid === process.getuid?.() && (found.mode & 0o077) === 0);
}

/** A project's settings can set the variable that names it, but a checkout cannot hold a socket. */
export function isRunGate(path: string | undefined): boolean {
  return Boolean(
    path &&
      lstatSync(path, { throwIfNoEntry: false })?.isSocket() &&
      isPrivateFolder(dirname(path)) &&
      /\/sayso-run-\w+\/private\/gate$/.test(path),
  );
}

/** `program` is the gate's bundle. The path changes with an upgrade, and with `sayso connect`. */
export function socketPath(env: Environment, program: string): string {
  const identity = [hostname(), ...namespaces(), process.execPath, stamp(program), stamp(settingsFile(env))];
  return join(stateFolder(env), "gates", shortHash([...identity, ...variables(env, CONNECTION_VARIABLE)].join("\n")));
}

/** `undefined` where there can be no private socket, or none is wanted. Node cannot make a Windows pipe private. */
export function residentSocket(env: Environment, program: string): string | undefined {
  if (process.platform === "win32" || env.SAYSO_RESIDENT_GATE === "0") return undefined;
  try {
    const folder = join(stateFolder(env), "gates");
    const path = socketPath(env, program);
    const usable = Buffer.byteLength(path) <= LONGEST_PATH_BYTES && !isMovedIntoProject(folder, env);
    return usable && isPrivateFolder(folder) ? path : undefined;
  } catch {
    return undefined;
  }
}
