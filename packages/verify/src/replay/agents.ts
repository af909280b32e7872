import { type CompiledMandate, compileMandate, Ledger, limitsOf, readMandate } from "@sayso/mandate";
import { agentsNamedIn, type Entry, SaysoError, type StatementOf } from "@sayso/protocol";

export interface SignedMandate {
  hash: string;
  compiled: CompiledMandate;
  allowRules: Set<string>;
  limitedRules: Set<string>;
  revoked: boolean;
}

export interface AgentState {
  name: string;
  revoked: boolean;
  frozen: boolean;
  version: number;
  mandate: SignedMandate | undefined;
  ledger: Ledger;
  /** The time of the newest charge whose amount was erased. */
  blindSince: number;
}

/** What the log has said so far about each agent. */
export class Agents {
  private readonly byId = new Map<string, AgentState>();
  private allFrozen = false;

  get(id: string): AgentState {
    let agent = this.byId.get(id);
    if (!agent) {
      agent = {
        name: id,
        revoked: false,
        frozen: false,
        version: 0,
        mandate: undefined,
        ledger: new Ledger(),
        blindSince: Number.NEGATIVE_INFINITY,
      };
      this.byId.set(id, agent);
    }
    return agent;
  }

  isFrozen(id: string): boolean {
    return this.allFrozen || this.get(id).frozen;
  }

  /** Takes in the entries that need no signature. */
  apply(entry: Entry): void {
    if (entry.type === "agent_created") this.get(entry.agentId).name = entry.name;
    if (entry.type === "agent_revoked") this.get(entry.agentId).revoked = true;
    if (entry.type === "freeze") this.setFrozen(entry.agentId, true);
    if (entry.type === "root") for (const agent of this.byId.values()) agent.mandate = undefined;
    if (entry.type === "mandate_revoked") {
      const { mandate } = this.get(entry.agentId);
      if (mandate?.hash === entry.mandate) mandate.revoked = true;
    }
  }

  setFrozen(id: string | null, frozen: boolean): void {
    if (id === null) this.allFrozen = frozen;
    else this.get(id).frozen = frozen;
  }

  /** Versions may skip only where entries are left out. Gives the mandate's name. */
  adopt(hash: string, content: StatementOf<"mandate">["content"], whole: boolean): string {
    const mandate = readMandate(content.mandate);
    const compiled = compileMandate(mandate);
    const allowRules = new Set(mandate.rules.filter(({ effect }) => effect === "allow").map(({ id }) => id));
    const limitedRules = new Set(limitsOf(mandate).map(({ ruleId }) => ruleId));
    for (const { agentId, agentName, version } of agentsNamedIn(content)) {
      const agent = this.get(agentId);
      if (whole ? version !== agent.version + 1 : version <= agent.version) {
        throw new SaysoError("wrong_mandate", `Mandate version ${version} follows version ${agent.version}.`);
      }
      agent.name = agentName;
      agent.version = version;
      agent.mandate = { hash, compiled, allowRules, limitedRules, revoked: false };
    }
    return mandate.name;
  }
}
