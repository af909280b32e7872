// A held call carries bindings: the commits, package or file that its text would act on.
import { resolve } from "node:path";
import type { CompiledMandate } from "@sayso/mandate";
import { quoteWords } from "@sayso/mandate/effects";
import { isContained, toolOf } from "@sayso/mandate/tools";
import { type Binding, type Call, EXEC_TOOL, SaysoError } from "@sayso/protocol";
import { repositoryOf } from "../git/repository.ts";
import { gitLine } from "../git/run-git.ts";
import type { CallInput } from "../question.ts";
import { bindCommand, faultInSpelling, isPush, scriptsOf, sends } from "./command.ts";
import { bindFile } from "./files.ts";
import { hiddenBy } from "./hidden.ts";
import { commandsIn, type LineCommand } from "./line.ts";
import type { Scene } from "./scene.ts";

/** All that one call shows. With its lists, the call then still fits a page of the inbox. */
const SHOWN_BYTES = 36_000;
const MOST_COMMANDS = 20;

/** Whether a call of this kind carries bindings when it is held. Under language 1 the first release's calls do not. */
export function isBindable(call: Call, { remote }: CallInput, compiled: CompiledMandate | null): boolean {
  const isNew = (compiled?.language ?? 1) > 1 || call.tool === EXEC_TOOL;
  return isNew && !remote && toolOf(call) !== undefined && call.context?.cwd !== undefined;
}

function sceneOf({ context = {} }: Call, { env }: CallInput): Scene {
  const { cwd = "/", project = cwd } = context;
  return { cwd, project, env };
}

/** A script that stays in the sandbox needs no binding, since the sandbox bounds what it can do. */
function commandsToBind(call: Call, compiled: CompiledMandate | null): LineCommand[] {
  const runsBare = (command: LineCommand): boolean => command.leavesSandbox || !isContained(call);
  const line = commandsIn(call, compiled?.mandate.safeVariables);
  return line.filter((command) => sends(command) || (runsBare(command) && scriptsOf(command).length > 0));
}

/** With `shown` false, only what is bound is read. */
export async function bindCall(
  call: Call,
  input: CallInput,
  compiled: CompiledMandate | null,
  shown: boolean,
): Promise<Binding[]> {
  const commands = commandsToBind(call, compiled);
  const [beyond] = commands.splice(MOST_COMMANDS);
  const { attachments = [] } = input;
  const count = commands.length + attachments.length;
  const scene = sceneOf(call, input);
  if (shown && count > 0) scene.show = { bytes: SHOWN_BYTES / count, isHidden: hiddenBy(compiled, call.context ?? {}) };
  const bindings: Binding[] = [];
  for (const path of attachments) {
    const attachment = await bindFile("attachment", resolve(scene.cwd, path), scene);
    if (!attachment) throw new SaysoError("cannot_bind", `The attachment ${path} is not a file that can be read.`);
    bindings.push(attachment);
  }
  for (const command of commands) bindings.push(...(await bindCommand(command, scene)));
  const why = `Only ${MOST_COMMANDS} commands of a line are bound, so this one and any later ones are not.`;
  return beyond ? [...bindings, { kind: "unbound", command: quoteWords(beyond.argv), why }] : bindings;
}

/** Sends back a line whose push or publication nobody could see, before anybody is asked about it. */
async function requireSpelledOut(commands: LineCommand[], scene: Scene): Promise<void> {
  const faulty = commands.find((command) => sends(command) && !command.guessed && faultInSpelling(command));
  if (!faulty || !(await gitLine(scene, "rev-parse", "--git-dir"))) return;
  const what = isPush(faulty) ? "the commits that `git push`" : `the package that \`${faulty.name}\``;
  const advice = "Run what comes before it first. Then run it as a command of its own, with every word spelled out.";
  throw new SaysoError("cannot_bind", `The owner must see ${what} sends. ${faultInSpelling(faulty)} ${advice}`);
}

/** The call as people must see it. */
export async function withBindings(call: Call, input: CallInput, compiled: CompiledMandate | null): Promise<Call> {
  const scene = sceneOf(call, input);
  await requireSpelledOut(commandsToBind(call, compiled), scene);
  const [repository, bindings] = await Promise.all([
    repositoryOf({ ...scene, cwd: scene.project }),
    bindCall(call, input, compiled, true),
  ]);
  return { ...call, context: { ...call.context, repository, bindings: bindings.length > 0 ? bindings : undefined } };
}
