import type { Named, Overview } from "@sayso/protocol/api";
import type { PastQuestion } from "../../stores/insights.ts";

const ASKERS_SHOWN = 8;
const BANDS = [10, 60, 600, 3600, 8 * 3600, null];

interface Asked {
  questions: number;
  approved: number;
  denied: number;
}

/** Counts questions by who asked them. */
class Askers<Asker extends object> {
  private readonly byKey = new Map<string, Asker & Asked>();

  add(asker: Asker, { answer }: PastQuestion): void {
    const key = JSON.stringify(asker);
    const row = this.byKey.get(key) ?? { ...asker, questions: 0, approved: 0, denied: 0 };
    this.byKey.set(key, row);
    row.questions++;
    if (answer === "approved" || answer === "edited") row.approved++;
    if (answer === "denied") row.denied++;
  }

  busiest(): (Asker & Asked)[] {
    return [...this.byKey.values()].sort((a, b) => b.questions - a.questions).slice(0, ASKERS_SHOWN);
  }
}

/** How questions were answered, how soon, and which tools and rules raised them. */
export class QuestionFigures {
  private readonly answers = { approved: 0, edited: 0, denied: 0, missed: 0, none: 0 };
  private readonly seconds: number[] = [];
  private readonly bands = BANDS.map((underSeconds) => ({ underSeconds, count: 0 }));
  private readonly tools = new Askers<{ agent: Named; server: string; tool: string }>();
  private readonly rules = new Askers<{ agent: Named; ruleId: string | null }>();

  add(question: PastQuestion, agent: Named): void {
    this.answers[question.answer]++;
    if (question.waited !== null) this.addWait(Math.max(0, Math.floor(question.waited / 1000)));
    this.tools.add({ agent, server: question.server, tool: question.tool }, question);
    const ruleIds: string[] = JSON.parse(question.rules);
    for (const ruleId of ruleIds.length > 0 ? ruleIds : [null]) this.rules.add({ agent, ruleId }, question);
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
