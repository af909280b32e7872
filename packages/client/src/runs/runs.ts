// A run groups the calls of one session or job. It informs people and permits nothing.
import { LIMITS, RUN_REPORT_SECONDS, type RunReport, type RunStanding, runIdSchema, sha256Hex } from "@sayso/protocol";
import type { Workplace } from "../git/run-git.ts";
import type { Service } from "../service/service.ts";
import { describeRun, shortened } from "./describe-run.ts";

const MOST_REMEMBERED = 1000;

/** A run that this process stays with until it ends. Each method rejects if the service cannot be told. */
export interface WatchedRun {
  id: string;
  /** Its link, what waits, and whether a person has stopped it. */
  standing(): Promise<RunStanding>;
  end(exitCode: number): Promise<RunStanding>;
}

export class Runs {
  private readonly service: Service;
  private readonly agentId: string;
  private readonly described = new Map<string, Promise<unknown>>();

  constructor(service: Service, agentId: string) {
    this.service = service;
    this.agentId = agentId;
  }

  /** Any text can name a run. Ids are unique in the service, so two agents' runs of one name differ. */
  idOf(name: string): string {
    return runIdSchema.safeParse(name).data ?? `run_${sha256Hex(`${this.agentId} ${name}`).slice(0, 24)}`;
  }

  /** Tells the service of the run now, and again and again until `end`. */
  watch(name: string, report: RunReport, onStopped?: () => void): WatchedRun {
    const id = this.idOf(name);
    // Sent until it has arrived once.
    let news: RunReport = { ...report, task: shortened(report.task, LIMITS.taskLength) };
    const tell = async (more?: RunReport): Promise<RunStanding> => {
      const standing = await this.service.reportRun(id, { ...news, ...more });
      news = {};
      return standing;
    };
    const beat = (): Promise<void> =>
      tell().then(
        ({ stopped }) => void (stopped && onStopped?.()),
        () => {},
      );
    const timer = setInterval(beat, RUN_REPORT_SECONDS * 1000).unref();
    this.described.set(id, beat());
    return {
      id,
      standing: () => tell(),
      end(exitCode) {
        clearInterval(timer);
        return tell({ exitCode });
      },
    };
  }

  /** For a run that nobody watches, once one of its calls is held and a card will show it. */
  describeOnce(name: string, place: Workplace, client: string | undefined): void {
    const id = this.idOf(name);
    if (this.described.has(id)) return;
    if (this.described.size >= MOST_REMEMBERED) this.described.clear();
    const telling = describeRun(place).then((run) => this.service.reportRun(id, { ...run, client, unwatched: true }));
    this.described.set(
      id,
      telling.catch(() => this.described.delete(id)),
    );
  }

  async settled(): Promise<void> {
    await Promise.all(this.described.values());
  }
}
