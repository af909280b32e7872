import type { Named, Overview } from "@sayso/protocol/api";
import type { PastQuestion } from "../../stores/insights.ts";

const ASKERS_SHOWN = 8;
const BANDS = [10, 60, 600, 3600, 8 * 3600, null];

interface Asked {
  agent: Named;
  questions: number;
  approved: number;
  denied: number;
}

export interface Member {
  agent: Named;
  /** Agents of one group are counted together. */
  group: string;
}

/** Counts questions by what raised them, in which group. */
class Askers<Cause extends object> {
  private readonly byKey = new Map<string, { row: Cause & Asked; agentIds: Set<string> }>();

  add(cause: Cause, { agent, group }: Member, { answer }: PastQuestion): void {
    const key = JSON.stringify([cause, group]);
    const { row, agentIds } = this.byKey.get(key) ?? {
      row: { ...cause, agent, questions: 0, approved: 0, denied: 0 },
      agentIds: new Set<string>(),
    };
    this.byKey.set(key, { row, agentIds: agentIds.add(agent.id) });
    row.questions++;
    if (answer === "approved" || answer === "edited") row.approved++;
    if (answer === "denied") row.denied++;
  }

  busiest(): (Cause & Asked & { otherAgents?: number })[] {
    return [...this.byKey.values()]
      .sort((a, b) => b.row.questions - a.row.questions)
      .slice(0, ASKERS_SHOWN)
      .map(({ row, agentIds }) => ({ ...row, otherAgents: agentIds.size - 1 || undefined }));
  }
}

/** How questions were answered, how soon, and which tools and rules raised them. */
export class QuestionFigures {
  private readonly answers = { approved: 0, edited: 0, denied: 0, missed: 0, none: 0 };
  private readonly seconds: number[] = [];
  private readonly bands = BANDS.map((underSeconds) => ({ underSeconds, count: 0 }));
  private readonly tools = new Askers<{ server: string; tool: string }>();
  private readonly rules = new Askers<{ ruleId: string | null }>();

  add(question: PastQuestion, member: Member): void {
    this.answers[question.answer]++;
    if (question.waited !== null) this.addWait(Math.max(0, Math.floor(question.waited / 1000)));
    this.tools.add({ server: question.server, tool: question.tool }, member, question);
    const ruleIds: string[] = JSON.parse(question.rules);
    for (const ruleId of ruleIds.length > 0 ? ruleIds : [null]) this.rules.add({ ruleId }, member, question);
  }

  figures(): Pick<Overview, "answers" | "tools" | "rules"> {
    const { approved, edited, denied, missed } = this.answers;
    const sorted = Uint32Array.from(this.seconds).sort();
    const quantile = (share: number): number | null => sorted[Math.ceil(sorted.length * share) - 1] ?? null;
    return {
      answers: {
        approved: approved + edited,
        denied,
        missed,
        medianSeconds: quantile(0.5),
        slowestTenthSeconds: quantile(0.9),
        bands: this.bands,
      },
      tools: this.tools.busiest(),
      rules: this.rules.busiest(),
    };
  }

  private addWait(seconds: number): void {
    this.seconds.push(seconds);
    const band = this.bands.find(({ underSeconds }) => underSeconds === null || seconds < underSeconds);
    if (band) band.count++;
  }
}
