import { canonicalJson, parseJson } from "@sayso/protocol";
import { startService } from "@sayso/server/testing";
import { freePort, scratchFolder } from "@sayso/testkit";
import { Middlebox } from "@sayso/testkit/middlebox";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { Gate } from "../src/index.ts";
import { call, NO_WAIT, newAgent, PATIENT } from "./support/gates.ts";

const [service, stranger] = [await startService(), await startService()];
const owner = await service.enrolOwner();
const strangersAgent = await newAgent(await stranger.enrolOwner());
const opened = [];
afterAll(() => Promise.all([...opened.map((thing) => thing.close()), service.stop(), stranger.stop()]));

function gateAt(url, { key }, stateFolder = scratchFolder()) {
  const gate = new Gate({ url, key, stateFolder }, { transport: "poll" });
  opened.push(gate);
  return gate;
}

/** A gate that has made one honest call through a middlebox. */
async function setUp() {
  const [agent, box, stateFolder] = [await newAgent(owner), await Middlebox.before(service.url), scratchFolder()];
  const gate = gateAt(box.url, agent, stateFolder);
  opened.push(box);
  expect(await gate.ask(call("read"), PATIENT)).toMatchObject({ run: true });
  return { agent, box, gate, stateFolder };
}

const blocked = (code, text = "") => ({
  run: false,
  code,
  message: expect.stringMatching(new RegExp(`^Action NOT executed: .*${text}`)),
});

describe.concurrent("law 1: fail closed", () => {
  test("a service that is down", async () => {
    const url = `http://127.0.0.1:${await freePort()}`;
    const ruling = await gateAt(url, strangersAgent).ask(call("read"), NO_WAIT);
    expect(ruling).toMatchObject(blocked("service_unreachable", `${url}.*ECONNREFUSED.*SAYSO_URL`));
  });

  test("silence, and an answer that never ends", async () => {
    const { box, gate } = await setUp();
    box.onDecision = ({ body, response }) => void (body.includes("drip") && response.write('{"decision":"allow"'));
    const rulings = await Promise.all([gate.ask(call("read"), NO_WAIT), gate.ask(call("drip"), NO_WAIT)]);
    expect(rulings).toMatchObject([blocked("service_silent"), blocked("service_silent")]);
  });

  test.for([
    ["HTML", "<html>Sign in</html>", "unexpected_answer"],
    ["nothing", "", "unexpected_answer"],
    ["another word", '{"decision":"ALLOW","reason":""}', "unexpected_answer"],
    ["two decisions", '{"decision":"deny","decision":"allow","reason":""}', "unexpected_answer"],
    ["a hold without a request", '{"decision":"pending","reason":""}', "unexpected_answer"],
    ["a bare allow", '{"decision":"allow","reason":""}', "invalid_receipt"],
    ["a receipt of nonsense", '{"decision":"allow","reason":"","receipt":"yes"}', "invalid_receipt"],
  ])("%s", async ([, body, code]) => {
    const { box, gate } = await setUp();
    box.onDecision = () => body;
    expect(await gate.ask(call("read"), PATIENT)).toMatchObject(blocked(code));
  });

  test("a redirect is not followed", async () => {
    const { box, gate } = await setUp();
    box.onDecision = ({ response }) => void response.writeHead(307, { location: `${box.url}/elsewhere?t=1` }).end();
    expect(await gate.ask(call("read"), PATIENT)).toMatchObject(blocked("unexpected_answer", "redirect"));
    expect(box.seen.join()).not.toContain("elsewhere");
  });

  test("a receipt under the wrong key, whether or not the right one is known yet", async () => {
    const { box, gate, agent } = await setUp();
    const strangersBox = await Middlebox.before(stranger.url);
    opened.push(strangersBox);
    box.onDecision = strangersBox.onDecision = async ({ body }) => {
      const { call, nonce } = parseJson(body);
      return canonicalJson(await strangersAgent.decide(call, { nonce }));
    };
    expect(await gate.ask(call("read"), PATIENT)).toMatchObject(blocked("bad_checkpoint_signature"));
    const fresh = gateAt(strangersBox.url, agent);
    expect(await fresh.ask(call("read"), PATIENT)).toMatchObject(blocked("fingerprint_mismatch", "SAYSO_URL"));
    await expect(fresh.status()).rejects.toMatchObject({ code: "fingerprint_mismatch" });
  });

  test("a denial's receipt with the word allow beside it", async () => {
    const { box, gate } = await setUp();
    box.onDecision = async ({ forward }) => (await forward()).body.replace('"deny"', '"allow"');
    expect(await gate.ask(call("erase"), PATIENT)).toMatchObject(blocked("receipt_mismatch"));
  });

  test("a receipt with any one character changed", async () => {
    const { box, gate } = await setUp();
    const property = fc.asyncProperty(fc.nat(), fc.constantFrom(..."Aa0+/=\n é"), async (place, character) => {
      box.onDecision = async ({ forward }) => {
        const { receipt, ...answer } = parseJson((await forward()).body);
        const at = place % receipt.length;
        const other = receipt[at] === character ? "B" : character;
        return canonicalJson({ ...answer, receipt: receipt.slice(0, at) + other + receipt.slice(at + 1) });
      };
      expect(await gate.ask(call("read"), PATIENT)).toMatchObject({ run: false });
    });
    await fc.assert(property, { numRuns: 60 });
  });

  test("a revoked key, a call past a limit, and arguments that are not JSON", async () => {
    const { gate, agent } = await setUp();
    expect(await gate.ask(call("read", { text: "x".repeat(9 << 20) }), PATIENT)).toMatchObject(
      blocked("too_large", "8 MiB"),
    );
    expect(await gate.ask(call("read", { when: new Date() }), PATIENT)).toMatchObject(blocked("invalid_json"));
    await owner.post(`/v1/agents/${agent.id}/revoke`);
    expect(await gate.ask(call("read"), PATIENT)).toMatchObject(blocked("agent_revoked", "SAYSO_KEY"));
  });
});

test.concurrent("law 6: a hold ends with its link even if the service falls silent during it", async () => {
  const { box, gate } = await setUp();
  const onHold = () => Object.assign(box, { onDecision: () => undefined });
  expect(await gate.ask(call("pay"), { holdSeconds: 4, onHold })).toMatchObject({
    code: "pending",
    request: { url: expect.any(String) },
  });
});

describe.concurrent("law 2: this exact call", () => {
  test("another call's receipt", async () => {
    const { box, gate } = await setUp();
    box.onDecision = async ({ body, forward }) => (await forward(body.replace('"erase"', '"read"'))).body;
    expect(await gate.ask(call("erase"), PATIENT)).toMatchObject(blocked("receipt_mismatch", "another call"));
  });

  test("a replayed receipt", async () => {
    const { box, gate } = await setUp();
    let recorded: string;
    box.onDecision = async ({ forward }) => (recorded ??= (await forward()).body);
    expect(await gate.ask(call("read"), PATIENT)).toMatchObject({ run: true });
    expect(await gate.ask(call("read"), PATIENT)).toMatchObject(blocked("receipt_mismatch", "earlier attempt"));
  });

  test("another agent's receipt for the same call and nonce", async () => {
    const { box, gate } = await setUp();
    const other = await newAgent(owner);
    box.onDecision = async ({ body }) =>
      canonicalJson(await other.decide(call("read"), { nonce: parseJson(body).nonce }));
    expect(await gate.ask(call("read"), PATIENT)).toMatchObject(blocked("receipt_mismatch", "another agent"));
  });

  test("an edit that nobody signed is ignored", async () => {
    const { box, gate } = await setUp();
    box.onDecision = async ({ forward }) =>
      canonicalJson({ ...parseJson((await forward()).body), editedCall: call("read", { a: 2 }) });
    expect(await gate.ask(call("read", { a: 1 }), PATIENT)).toMatchObject({ arguments: { a: 1 }, edited: false });
  });
});

describe.concurrent("law 3: one approval, one run", () => {
  async function approved() {
    const parts = await setUp();
    const id = await parts.agent.hold(call("pay"));
    await owner.approve(id);
    return { ...parts, id };
  }

  /** The service decides, and the gate hears nothing of it for the rest of its attempt. */
  async function loseReplies({ box, gate, id }) {
    const leaving = new AbortController();
    box.onDecision = ({ forward }) => void forward().then(() => leaving.abort());
    expect(await gate.ask(call("pay"), { ...PATIENT, signal: leaving.signal })).toMatchObject({ run: false });
    expect(await owner.request(id)).toMatchObject({ state: "used" });
    box.onDecision = undefined;
  }

  test("a lost reply is asked for again under the same nonce", async () => {
    const { box, gate } = await approved();
    box.onDecision = async ({ forward, response }) => {
      await forward();
      box.onDecision = undefined;
      response.destroy();
    };
    expect(await gate.ask(call("pay"), PATIENT)).toMatchObject({ run: true, by: "approval" });
    expect(await gate.ask(call("pay"), NO_WAIT)).toMatchObject({ code: "pending" });
  });

  test("a reply that is lost until the caller gives up is collected by one retry, from any process", async () => {
    const parts = await approved();
    await loseReplies(parts);
    const retries = [1, 2, 3].map(() =>
      gateAt(parts.box.url, parts.agent, parts.stateFolder).ask(call("pay"), NO_WAIT),
    );
    expect((await Promise.all(retries)).map(({ code }) => code).sort()).toEqual(["pending", "pending", undefined]);
  });

  test("a reply that a gateway replaces with its own error page is collected by the retry", async () => {
    const { box, gate } = await approved();
    box.onDecision = async ({ forward, response }) => {
      await forward();
      response.writeHead(520).end("<html>");
    };
    expect(await gate.ask(call("pay"), PATIENT)).toMatchObject(blocked("unexpected_answer"));
    box.onDecision = undefined;
    expect(await gate.ask(call("pay"), NO_WAIT)).toMatchObject({ run: true, by: "approval" });
    expect(await gate.ask(call("pay"), NO_WAIT)).toMatchObject({ code: "pending" });
  });

  test.for([404, 500, 530])("a hold outlasts a gateway that answers %d while the service restarts", async (status) => {
    const { box, gate } = await setUp();
    const onHold = ({ id }) => {
      box.onDecision = async ({ response }) => {
        box.onDecision = undefined;
        await owner.approve(id);
        response.writeHead(status).end("No such service");
      };
    };
    expect(await gate.ask(call("pay"), { ...PATIENT, onHold })).toMatchObject({ run: true, by: "approval" });
  });

  test("a lost reply is not collected once the agent is frozen", async () => {
    const parts = await approved();
    await loseReplies(parts);
    await owner.post("/v1/freeze", { agentId: parts.agent.id });
    expect(await parts.gate.ask(call("pay"), PATIENT)).toMatchObject({ code: "frozen" });
  });

  test("a caller's own nonce gives the approval once", async () => {
    const { gate } = await approved();
    const options = { ...PATIENT, nonce: "the same nonce each time" };
    expect(await gate.ask(call("pay"), options)).toMatchObject({ run: true });
    expect(await gate.ask(call("pay"), options)).toMatchObject(blocked("approval_replayed"));
  });
});
