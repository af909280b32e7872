import { ExactNumber } from "@sayso/protocol";
import { freePort, ServiceProcess, scratchFolder, type TestAgent, type TestPerson } from "@sayso/testkit";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { createSayso, NotExecutedError, type Sayso } from "../src/library/index.ts";

const MANDATE = {
  name: "Payments",
  rules: [
    { id: "small", effect: "allow", server: "pay", tool: "refund", when: [{ arg: "amount", min: 0, max: 100 }] },
    { id: "never", effect: "deny", tool: "close_account" },
  ],
};

let service: ServiceProcess;
let owner: TestPerson;
let agent: TestAgent;
let sayso: Sayso;

beforeAll(async () => {
  vi.stubEnv("HOME", scratchFolder());
  vi.stubEnv("XDG_STATE_HOME", scratchFolder());
  vi.stubEnv("XDG_CONFIG_HOME", scratchFolder());
  service = await ServiceProcess.launch();
  owner = await service.enrolOwner();
  agent = await owner.createAgent("Payments", MANDATE);
  sayso = createSayso({ server: "pay", url: agent.url, key: agent.key });
});

afterAll(async () => {
  await sayso.close();
  await service.stop();
});

test("a guarded function runs when the mandate allows it, and gets its receipt", async () => {
  const refund = sayso.guard("refund", ({ amount }, permit) => ({ amount, permit }));
  expect(await refund({ amount: 5 })).toEqual({
    amount: 5,
    permit: { by: "mandate", edited: false, receipt: expect.stringContaining("tlog-proof") },
  });
});

test("a denied call throws and does not run", async () => {
  const action = vi.fn();
  const error = await sayso
    .guard(
      "close_account",
      action,
    )({})
    .catch((thrown) => thrown);
  expect(error).toBeInstanceOf(NotExecutedError);
  expect(error).toMatchObject({ code: "denied_by_mandate", message: expect.stringMatching(/^Action NOT executed: /) });
  expect(action).not.toHaveBeenCalled();
});

test("approve: what runs is what was judged, even if the caller changes its object meanwhile", async () => {
  const args = { amount: 500, to: { name: "Ada" } };
  const result = await sayso.attempt("refund", args, (given) => given, {
    onHold({ id }) {
      args.to.name = "Eve";
      owner.approve(id);
    },
  });
  expect(result).toMatchObject({ ran: true, by: "approval", value: { amount: 500, to: { name: "Ada" } } });
});

test("reject: the note reaches the caller", async () => {
  const onHold = ({ id }) => owner.deny(id, "Ask finance first.");
  expect(await sayso.attempt("refund", { amount: 501 }, vi.fn(), { onHold })).toMatchObject({
    ran: false,
    code: "denied_by_owner",
    message: expect.stringContaining("Ask finance first."),
  });
});

test("respond: the text stands in for the result", async () => {
  const action = vi.fn();
  const onHold = ({ id }) => owner.post(`/v1/requests/${id}/respond`, { text: "Refunded by hand." });
  await expect(sayso.guard("refund", action)({ amount: 502 }, { onHold })).rejects.toMatchObject({
    code: "answered_by_owner",
    response: "Refunded by hand.",
  });
  expect(action).not.toHaveBeenCalled();
});

const editTo = (editedArguments) => (request) =>
  owner.sign({ type: "approval", requestIds: [request.id], editedArguments });

test("edit: the approver's arguments run, and the caller is told", async () => {
  const onHold = editTo({ amount: 250 });
  expect(await sayso.attempt("refund", { amount: 503 }, ({ amount }) => amount, { onHold })).toMatchObject({
    ran: true,
    edited: true,
    value: 250,
    arguments: { amount: 250 },
  });
});

test("an edit that JavaScript would round does not run", async () => {
  const onHold = editTo({ amount: 504, account: new ExactNumber("9007199254740993") });
  const result = await sayso.attempt("refund", { amount: 504 }, vi.fn(), { onHold });
  expect(result).toMatchObject({ ran: false, code: "invalid_call" });
});

test("a hold ends with the link; one approval then runs one retry", async () => {
  const action = vi.fn();
  const retry = () => sayso.attempt("refund", { amount: 505 }, action, { holdSeconds: 0 });
  const held = await retry();
  expect(held).toMatchObject({ code: "pending", message: expect.stringContaining(held.request.url) });
  await owner.approve(held.request.id);
  await Promise.all([retry(), retry(), retry()]);
  expect(action).toHaveBeenCalledTimes(1);
});

test("a signal ends the wait", async () => {
  const caller = new AbortController();
  const options = { signal: caller.signal, onHold: () => caller.abort() };
  expect(await sayso.attempt("refund", { amount: 506 }, vi.fn(), options)).toMatchObject({ code: "cancelled" });
});

test("the function's own error passes through, and is logged as the outcome", async () => {
  const failure = new Error("The bank is closed.");
  const { request } = await sayso.attempt("refund", { amount: 507 }, vi.fn(), { holdSeconds: 0 });
  await owner.approve(request.id);
  await expect(sayso.guard("refund", () => Promise.reject(failure))({ amount: 507 })).rejects.toBe(failure);
  await expect.poll(async () => (await owner.request(request.id)).outcome).toBe("error");
});

const circular = {};
circular.self = circular;

test.each([
  ["a list", [1]],
  ["text", "all"],
  ["a function", { amount: 1, run: () => {} }],
  ["a date", { amount: 1, at: new Date() }],
  ["a bigint", { amount: 1n }],
  ["NaN", { amount: Number.NaN }],
  ["a cycle", circular],
])("arguments that are or hold %s are refused", async (_name, args) => {
  const action = vi.fn();
  const result = await sayso.attempt("refund", args, action);
  expect(result.code).toMatch(/^(invalid_call|invalid_json|too_deep)$/);
  expect(action).not.toHaveBeenCalled();
});

test("nothing runs while the service is down", async () => {
  const cutOff = createSayso({ server: "pay", url: `http://127.0.0.1:${await freePort()}`, key: agent.key });
  const result = await cutOff.attempt("refund", { amount: 1 }, vi.fn(), { holdSeconds: 0 });
  expect(result).toMatchObject({ ran: false, code: "service_unreachable" });
  await cutOff.close();
});

test("bad settings fail at once", () => {
  const failure = (code) => expect.objectContaining({ code });
  expect(() => createSayso({ url: agent.url, key: "" })).toThrow(failure("key_missing"));
  expect(() => createSayso({ ...agent, server: "builtin" })).toThrow(failure("invalid_configuration"));
});
