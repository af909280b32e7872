import { homedir } from "node:os";
import { type AskOptions, Gate, type Permission, type Ruling, readSettings, refusalFor } from "@sayso/client";
import { isJsonObject, type JsonObject, type Outcome } from "@sayso/protocol";
import { warn } from "../warn.ts";
import { Continuations } from "./continuations.ts";
import { Tasks } from "./tasks.ts";

/** Under the 60 seconds at which most clients give up. */
const HOLD_SECONDS = 50;
/** MCP has no field for why a call is made, so a client that knows can put it in `_meta`. */
const REASON = "sayso/reason";
const DEAD_KEY = ["invalid_key", "agent_revoked"];

interface Opened {
  gate: Gate;
  holdSeconds: number;
  refused?: boolean;
}

/** The gate for one server, and the calls that outlive their request. All of a proxy's clients share it. */
export class Guard {
  readonly continuations = new Continuations((permission) => this.report(permission, "unknown"));
  readonly tasks = new Tasks((permission, outcome) => this.report(permission, outcome));
  private readonly server: string;
  private readonly remote: boolean;
  private readonly surroundings = { project: process.env.CLAUDE_PROJECT_DIR || process.cwd(), home: homedir() };
  private readonly run: string | undefined;
  private opened: Opened | undefined;

  constructor(server: string, remote: boolean, run: string | undefined) {
    this.server = server;
    this.remote = remote;
    this.run = run;
  }

  /** Connects ahead of the first call. Trouble is only told: the server's other methods work regardless. */
  async prepare(signal: AbortSignal): Promise<void> {
    try {
      await this.open().gate.prepare(signal);
    } catch (error) {
      if (!signal.aborted) warn(`Tool calls are blocked for now. ${(error as Error).message}`);
    }
  }

  async ask(params: JsonObject, options: Pick<AskOptions, "signal" | "onHold">): Promise<Ruling> {
    try {
      const opened = this.open();
      const { gate, holdSeconds } = opened;
      const { server, remote, surroundings } = this;
      const call = { server, tool: params.name as string, arguments: (params.arguments ?? {}) as JsonObject };
      const reason = isJsonObject(params._meta) ? params._meta[REASON] : undefined;
      const about = { run: this.run, said: typeof reason === "string" ? reason : undefined };
      const ruling = await gate.ask({ ...call, ...about, remote, surroundings }, { ...options, holdSeconds });
      opened.refused ||= !ruling.run && DEAD_KEY.includes(ruling.code);
      return ruling;
    } catch (error) {
      return refusalFor(error);
    }
  }

  report({ nonce }: Permission, outcome: Outcome): void {
    this.opened?.gate.report(nonce, outcome);
  }

  async close(): Promise<void> {
    this.continuations.close();
    this.tasks.close();
    await this.opened?.gate.close();
  }

  /** Tried again while the key is missing or refused, so that `sayso connect` mends a running proxy. */
  private open(): Opened {
    if (!this.opened || this.opened.refused) {
      const settings = readSettings();
      this.opened?.gate.close();
      this.opened = { gate: new Gate(settings), holdSeconds: settings.holdSeconds ?? HOLD_SECONDS };
    }
    return this.opened;
  }
}
