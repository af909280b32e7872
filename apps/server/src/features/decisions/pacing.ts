import { type Core, perService } from "../../core/core.ts";
import { LONGEST_INLINE_TEXT, type Task } from "../../core/scheduling/threads.ts";
import { inLaterTurn } from "../../core/scheduling/turns.ts";

/** What one agent may have read in one turn of the event loop. Each message counts for some bytes more than it has. */
const BYTES_A_TURN = 64 * 1024;
const BYTES_A_MESSAGE = 256;

interface Intake {
  bytesLeft: number;
  waiting: { cost: number; proceed(): void }[];
}

/** Of the agents that have sent something in this turn. */
const intakes = perService(() => new Map<string, Intake>());

/**
 * Reads an agent's message without holding up other agents: at once as a rule, in a later turn if the agent has had
 * its share of this one, and on another thread if the message is large.
 */
export function readFairly<Message>(
  core: Core,
  agentId: string,
  task: Task<Uint8Array, Message>,
  bytes: Uint8Array,
): Message | Promise<Message> {
  if (bytes.length > LONGEST_INLINE_TEXT) return core.threads.run(agentId, task, bytes);
  const intake = intakes(core).get(agentId) ?? openIntake(core, agentId);
  const cost = bytes.length + BYTES_A_MESSAGE;
  if (intake.bytesLeft <= 0) {
    return new Promise<void>((proceed) => intake.waiting.push({ cost, proceed })).then(() => task.run(bytes));
  }
  intake.bytesLeft -= cost;
  return task.run(bytes);
}

function openIntake(core: Core, agentId: string): Intake {
  const intake: Intake = { bytesLeft: BYTES_A_TURN, waiting: [] };
  const refill = (): void => {
    if (intake.waiting.length === 0) return void intakes(core).delete(agentId);
    intake.bytesLeft = BYTES_A_TURN;
    while (intake.bytesLeft > 0) {
      const next = intake.waiting.shift();
      if (!next) break;
      intake.bytesLeft -= next.cost;
      next.proceed();
    }
    inLaterTurn(refill);
  };
  intakes(core).set(agentId, intake);
  inLaterTurn(refill);
  return intake;
}
