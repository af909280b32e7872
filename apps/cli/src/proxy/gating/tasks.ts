import type { Permission } from "@sayso/client";
import { isJsonObject, isoTime, type JsonObject, type Outcome, randomId } from "@sayso/protocol";
import { at, errorMessage, type Message, RPC_ERROR, resultMessage, rewrite } from "../messages/message.ts";
import { noteEdit } from "./results.ts";

const MOST_KEPT = 1000;

type Report = (permission: Permission, outcome: Outcome) => void;

export function outcomeOf(response: unknown): Outcome {
  return at(response, "error") !== undefined || at(response, "result", "isError") === true ? "error" : "ok";
}

/** Calls that go on as tasks, in the 2025-11-25 form or as the later extension. A handle means started, not done. */
export class Tasks {
  private readonly started = new Map<string, { permission: Permission; reported: boolean }>();
  private readonly standIns = new Map<string, { task: JsonObject; result: JsonObject }>();
  private readonly report: Report;

  constructor(report: Report) {
    this.report = report;
  }

  /** False if the result is not a task's handle. */
  start(result: unknown, permission: Permission): boolean {
    const taskId = at(result, "resultType") === "task" ? at(result, "taskId") : at(result, "task", "taskId");
    if (typeof taskId !== "string") return false;
    this.forget(taskId);
    this.started.set(taskId, { permission, reported: false });
    if (this.started.size > MOST_KEPT) this.forget(this.started.keys().next().value as string);
    return true;
  }

  /** Looks for the task's end in the answer to a `tasks/…` request. */
  observe(request: JsonObject, response: Message): Message {
    const started = this.started.get(at(request, "params", "taskId") as string);
    if (!started) return response;
    const answer = at(response.value, "result");
    const status = at(answer, "status");
    const direct = request.method === "tasks/result";
    const carried = direct || (at(answer, "result") ?? at(answer, "error")) !== undefined;
    if (!started.reported && (carried || status === "failed" || status === "cancelled")) {
      started.reported = true;
      const uncarried = status === "failed" ? "error" : "unknown";
      this.report(started.permission, carried ? outcomeOf(direct ? response.value : answer) : uncarried);
    }
    if (!carried || !started.permission.edited) return response;
    return rewrite(response, (value) =>
      noteEdit(direct ? value : (value.result as JsonObject), started.permission.arguments),
    );
  }

  /**
   * A client that asked for a task accepts only a task, so the refusal becomes one. It is `completed`, because
   * the official client never fetches the result of a failed task and the agent would not learn the reason.
   */
  standIn(result: JsonObject, statusMessage: string): JsonObject {
    const now = isoTime(Date.now());
    const taskId = randomId("sayso");
    const task = { taskId, status: "completed", statusMessage, createdAt: now, lastUpdatedAt: now, ttl: null };
    this.standIns.set(taskId, { task, result });
    if (this.standIns.size > MOST_KEPT) this.standIns.delete(this.standIns.keys().next().value as string);
    return { ...result, task };
  }

  /** The server has never heard of a stand-in, so requests about one are answered here. */
  answer(request: JsonObject): Message | undefined {
    const taskId = at(request, "params", "taskId") as string;
    const standIn = this.standIns.get(taskId);
    if (!standIn) return undefined;
    if (request.method === "tasks/get") return resultMessage(request.id, standIn.task);
    if (request.method !== "tasks/result")
      return errorMessage(request.id, RPC_ERROR.invalidParams, "The task has ended.");
    const meta = isJsonObject(standIn.result._meta) ? standIn.result._meta : {};
    const _meta = { ...meta, "io.modelcontextprotocol/related-task": { taskId } };
    return resultMessage(request.id, { ...standIn.result, _meta });
  }

  close(): void {
    for (const taskId of this.started.keys()) this.forget(taskId);
  }

  private forget(taskId: string): void {
    const started = this.started.get(taskId);
    if (started && !started.reported) this.report(started.permission, "unknown");
    this.started.delete(taskId);
  }
}
