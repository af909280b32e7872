// Runs the agent's shell lines in the sandbox. The agent is given a line that only starts the relay.
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join, resolve } from "node:path";
import type { Permission } from "@sayso/client";
import type { Sandbox as SandboxSettings } from "@sayso/mandate";
import { findProgram } from "../clients/find-program.ts";
import { shellLine } from "../shared/words.ts";
import type { RunAdapter } from "./agents/agent.ts";
import type { Asker } from "./asker.ts";
import { BlockedSigns } from "./blocked.ts";
import { type Command, newCommand } from "./commands.ts";
import { askToConnect } from "./connections.ts";
import { Exit } from "./outside/exit.ts";
import { COMMAND_VARIABLE, type Ending, type Runner, STAYS_INSIDE, type Start, type Streams } from "./relay/runner.ts";
import { serveOver } from "./relay/wire.ts";
import type { Site } from "./sandbox/plan.ts";
import { Sandbox } from "./sandbox/sandbox.ts";
import { FORGE_PROGRAMS, relayWords, writeOutsideProgram, writeProcessFinders, writeStandIn } from "./stand-ins.ts";

const ALWAYS_STOOD_IN = ["git", ...FORGE_PROGRAMS];
/** The line is no argument, or `pkill -f NAME` would match the shell that runs it. */
const LINE_SCRIPT = `trap 'builtin pwd -P 2>/dev/null >|"$SAYSO_LAST_FOLDER"' EXIT; eval "unset SAYSO_LINE;$SAYSO_LINE"`;

export class Containment {
  readonly sandbox: Sandbox;
  readonly exit: Exit;
  /** For the agent's own PATH: the git that it runs by itself reads settings that its commands could have written. */
  readonly agentStandIns: string;
  private readonly site: Site;
  private readonly adapter: RunAdapter;
  private readonly socket: string;
  private readonly standIns: string;
  private readonly allowed = new Map<string, Command>();
  private readonly running = new Map<string, Command>();
  private readonly server = createServer((caller) => void serveOver(caller, this.serve));

  constructor(settings: SandboxSettings, site: Site, asker: Asker, adapter: RunAdapter) {
    this.adapter = adapter;
    this.site = site;
    this.socket = join(site.folders.private, "relay");
    this.standIns = join(site.folders.shared, "bin");
    this.agentStandIns = join(site.folders.private, "bin");
    this.sandbox = new Sandbox(settings, site, {
      connect: (host, port) => askToConnect({ host, port }, [...this.running.values()], asker),
      leave: async (start, streams) => ({ code: await this.exit.answer(start, streams, this.running) }),
    });
    this.exit = new Exit(this.sandbox, asker, this.containWords);
  }

  /** The words that run a program in the sandbox. */
  get containWords(): string[] {
    return [...relayWords(this.socket), "program"];
  }

  async start(): Promise<void> {
    const { machine, folders } = this.site;
    await this.sandbox.ready();
    await once(this.server.listen(this.socket), "listening");
    writeOutsideProgram(this.standIns);
    for (const name of ALWAYS_STOOD_IN.filter((program) => findProgram(program, machine))) {
      writeStandIn(this.standIns, name, relayWords("-"), folders.top);
    }
    const pgrep = process.getuid?.() === 0 && findProgram("pgrep", machine);
    if (pgrep) writeProcessFinders(this.standIns, pgrep);
    writeStandIn(this.agentStandIns, "git", [...relayWords(this.socket), "own"], folders.top);
  }

  /** The line for the agent to run in place of `line`. It works once. */
  async admit(line: string, permission: Permission): Promise<string> {
    await this.sandbox.follow(permission.mandate?.sandbox ?? {});
    await this.sandbox.ready();
    const command = newCommand(line, permission);
    this.allowed.set(command.id, command);
    writeFileSync(join(this.site.folders.expected, command.id), "");
    const relay = shellLine([...relayWords(this.socket), "line", command.id]);
    if (!this.adapter.keepsFolder) return relay;
    return `${relay}; sayso_code=$?; builtin cd -- "$(<${this.folderFile(command)})" 2>/dev/null; (exit $sayso_code)`;
  }

  async close(): Promise<void> {
    this.server.close();
    await this.sandbox.close();
    this.exit.remotes?.saveUpstreams();
  }

  private folderFile({ id }: Command): string {
    return join(this.site.folders.private, `${id}.folder`);
  }

  private readonly serve: Runner = async ({ argv: [kind, ...words], ...start }, streams) => {
    if (kind === "line") return this.runLine(words[0] ?? "", start, streams);
    if (kind === "own" && this.adapter.gitSaysYes?.(words)) return { code: 0 };
    const touchesProject = [".", ...words.filter((word) => word.startsWith("/"))].some((path) =>
      this.sandbox.canWrite(resolve(start.cwd, path)),
    );
    const isClone =
      words.find((word, at) => at > 0 && !word.startsWith("-") && !/^-[cC]$/.test(words[at - 1] ?? "")) === "clone";
    // The agent also uses git for its plugins.
    if (kind === "own" && (!touchesProject || isClone)) return { code: STAYS_INSIDE };
    return this.runCommand(newCommand(""), { ...start, argv: words }, streams);
  };

  private async runLine(id: string, start: Omit<Start, "argv">, streams: Streams): Promise<Ending> {
    const command = this.allowed.get(id);
    if (!command) throw new Error("This line was not allowed, or has run already.");
    this.allowed.delete(id);
    rmSync(join(this.site.folders.expected, id));
    const signs = new BlockedSigns();
    const argv = ["bash", "-c", LINE_SCRIPT];
    const watched = { ...streams, stdout: signs.watch(streams.stdout), stderr: signs.watch(streams.stderr) };
    const ending = await this.runCommand(command, { ...start, argv, reportsFolder: true }, watched);
    await Promise.all([watched.stdout, watched.stderr].map((stream) => once(stream.end(), "finish")));
    writeFileSync(this.folderFile(command), ending.cwd ?? start.cwd);
    const notes = command.notes.size > 0 ? [...command.notes] : signs.explain(this.sandbox.plan);
    for (const note of notes) streams.stderr.write(`\nsayso: ${note}\n`);
    return ending;
  }

  private async runCommand(command: Command, start: Start, streams: Streams): Promise<Ending> {
    const { folders } = this.site;
    const ownStandIns = join(folders.shared, command.id);
    const leaving = (command.permission?.verdict.outside ?? []).flatMap(
      (words) => /^\w[\w.+-]*(?= |$)/.exec(words) ?? [],
    );
    const others = leaving.filter((name) => !ALWAYS_STOOD_IN.includes(name));
    for (const name of others) writeStandIn(ownStandIns, name, relayWords("-"), folders.top);
    const standIns = others.length > 0 ? [ownStandIns, this.standIns] : [this.standIns];
    const env = {
      ...this.sandbox.variablesFrom(start.env, standIns),
      [COMMAND_VARIABLE]: command.id,
      SAYSO_LINE: command.line,
    };
    this.running.set(command.id, command);
    try {
      return await this.sandbox.run({ ...start, env }, streams);
    } finally {
      this.running.delete(command.id);
      command.ended.abort();
      await Promise.all(command.connections.values());
      rmSync(ownStandIns, { recursive: true, force: true });
    }
  }
}
