import { scratchFolder } from "@sayso/testkit";
import { onTestFinished } from "vitest";
import { Gate } from "../../src/index.ts";

export const MANDATE = {
  name: "Test",
  rules: [
    { id: "read", effect: "allow", tool: "read" },
    { id: "erase", effect: "deny", tool: "erase" },
    { id: "launch", effect: "hold", tool: "launch", approvals: 2 },
    { id: "huge", effect: "deny", tool: "pay", when: [{ arg: "amount", min: 1000 }] },
    { id: "large", effect: "hold", tool: "pay", when: [{ arg: "amount", min: 500 }], approvals: 2 },
  ],
};

export const NO_WAIT = { holdSeconds: 0 };
/** Never reached: it leaves a loaded machine all the time that it needs. */
export const PATIENT = { holdSeconds: 100 };

export const call = (tool, args = {}) => ({ server: "test", tool, arguments: args });

export function gateFor(agent, { url = agent.url, stateFolder = scratchFolder(), transport = "poll" } = {}) {
  const gate = new Gate({ url, key: agent.key, stateFolder }, { transport });
  onTestFinished(() => gate.close());
  return gate;
}

/** Starts a call, and resolves once it is held. */
export function held(gate, input, options = {}) {
  return new Promise((resolve, reject) => {
    const ruling = gate.ask(input, { ...PATIENT, ...options, onHold: ({ id }) => resolve({ id, ruling }) });
    ruling.then((early) => reject(new Error(`Not held: ${early.message}`)));
  });
}

let agents = 0;

export const newAgent = (owner, mandate = MANDATE) => owner.createAgent(`Agent ${++agents}`, mandate);
