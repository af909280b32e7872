import { verifyFile } from "@sayso/verify/replay";
import { emptyWorld, mandateWith } from "../world.ts";

/** An owner and three agents with the label `ci`. The first has a mandate of its own already. */
export async function fleet(env = {}) {
  const host = await emptyWorld(env);
  const owner = await host.enrolOwner();
  const agents = [
    await owner.createAgent("One", mandateWith()),
    await owner.createAgent("Two"),
    await owner.createAgent("Three"),
  ];
  const agentIds = agents.map(({ id }) => id);
  await owner.post("/v1/labels/ci/agents", { add: agentIds });
  return { host, owner, agents, agentIds };
}

export const WRITING = mandateWith({ id: "write", effect: "allow", tool: "write", limit: { per: "1h", calls: 1 } });

export async function verified(owner, text = undefined) {
  const { fingerprint } = await owner.get("/v1/trust");
  return verifyFile([Buffer.from(text ?? (await owner.get("/v1/log/export")))], { fingerprints: [fingerprint] });
}
