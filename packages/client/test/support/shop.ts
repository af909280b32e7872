import { startService } from "@sayso/server/testing";
import { scratchFolder } from "@sayso/testkit";
import { afterAll, onTestFinished, vi } from "vitest";
import { createSayso } from "../../src/library/index.ts";

const MANDATE = {
  name: "Shop",
  rules: [
    { id: "small", effect: "allow", tool: "refund", when: [{ arg: "amount", max: 10 }] },
    { id: "huge", effect: "deny", tool: "refund", when: [{ arg: "amount", min: 1000 }] },
  ],
};

/** Starts a service, and gives a function that opens a new agent's shop there. */
export async function shops() {
  vi.stubEnv("XDG_STATE_HOME", scratchFolder());
  const service = await startService();
  const owner = await service.enrolOwner();
  afterAll(() => service.stop());
  let opened = 0;
  return async (options = {}) => {
    const { id, url, key } = await owner.createAgent(`Shop ${++opened}`, MANDATE);
    const sayso = createSayso({ url, key, ...options });
    onTestFinished(sayso.close);
    const paid = [];
    const requestOf = async (amount) =>
      (await owner.pending()).find(({ agent, call }) => agent.id === id && call.arguments.amount === amount).id;
    return {
      sayso,
      paid,
      refund({ amount }) {
        if (amount === 0) throw new Error("Nothing to pay.");
        paid.push(amount);
        return `Paid ${amount}.`;
      },
      approve: async (amount, editedArguments) =>
        owner.sign({ type: "approval", requestIds: [await requestOf(amount)], editedArguments }),
      deny: async (amount, note) => owner.deny(await requestOf(amount), note),
      respond: async (amount, text) => owner.post(`/v1/requests/${await requestOf(amount)}/respond`, { text }),
      freeze: () => owner.post("/v1/freeze", { agentId: id }),
      /** Each decision's outcome if it has one, and otherwise its verdict. */
      async logged() {
        await sayso.close();
        const { items } = await owner.get(`/v1/audit/decisions?agentId=${id}`);
        return items.map(({ outcome, verdict }) => outcome ?? verdict).sort();
      },
    };
  };
}
