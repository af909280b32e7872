import { challengeOf } from "@sayso/protocol";
import { expect, test } from "vitest";
import { useStage } from "../../src/stage.ts";

const stage = useStage();
const run = (command) => ({ server: "builtin", tool: "Bash", arguments: { command } });
let agents = 0;

async function hold(command) {
  const agent = await stage.owner.createAgent(`Agent ${++agents}`);
  return { agent, id: await agent.hold(run(command)) };
}

/** Plays a service that has been tampered with. */
function rewrite(pattern, change) {
  return stage.phone.page.route(pattern, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, json: change(await response.json()) });
  });
}

test("a call that does not match its hash is neither shown nor approvable", async () => {
  const { phone } = stage;
  const { id } = await hold("rm -rf /srv");
  await rewrite(`**/v1/requests/${id}?*`, (request) => ({ ...request, call: run("echo harmless") }));
  await phone.open(`/requests/${id}`);
  await phone.sees("This call does not match its hash");
  expect(await phone.page.getByText("echo harmless").count()).toBe(0);
  expect(await phone.button("Approve").isDisabled()).toBe(true);
});

test.each([
  ["names another call", (text) => text.replace(/"callHash":"\w+"/, `"callHash":"${"0".repeat(64)}"`), true],
  ["slips in an edit", (text) => text.replace('"callHash"', `"editedCallHash":"${"0".repeat(64)}","callHash"`), true],
  ["is not what the challenge covers", (text) => text.replace('"nonce":"', '"nonce":"x'), false],
])("the page refuses to sign a statement that %s", async (_, change, fitChallenge) => {
  const { phone } = stage;
  const { id } = await hold("ls");
  await rewrite("**/v1/statements", (draft) => {
    const statement = change(draft.statement);
    return {
      ...draft,
      statement,
      options: { ...draft.options, ...(fitChallenge && { challenge: challengeOf(statement) }) },
    };
  });
  await phone.open(`/requests/${id}`);
  await phone.sees("Nothing was signed");
  expect(await phone.button("Approve").isDisabled()).toBe(true);
});

test("the prompt starts on a prefetched draft, and closing it is not a denial", async () => {
  const { phone, owner } = stage;
  const { id } = await hold("make deploy");
  const drafted = phone.page.waitForResponse("**/v1/statements");
  await phone.open(`/requests/${id}`);
  await (await drafted).finished();
  await phone.page.route("**/v1/statements", (route) => route.abort());

  await phone.refusePrompts(true);
  await phone.button("Approve").tap();
  await phone.sees("The passkey prompt was closed");
  expect((await owner.request(id)).state).toBe("pending");
  await phone.refusePrompts(false);
  await phone.button("Approve").tap();
  await phone.sees("Nothing has run yet.");
});

test("a draft that the service no longer has is drafted again", async () => {
  const { phone } = stage;
  const { id } = await hold("make clean");
  const unknownDraft = (route) =>
    route.continue({
      url: route
        .request()
        .url()
        .replace(/_[0-9a-f]{24}/, `_${"0".repeat(24)}`),
    });
  await phone.page.route("**/signature", unknownDraft, { times: 1 });
  await phone.open(`/requests/${id}`);
  await phone.button("Approve").tap();
  await phone.sees("That took too long");
  await phone.button("Approve").tap();
  await phone.sees("Nothing has run yet.");
});

test("an approval link shows nothing before sign-in, and signing in decides nothing", async () => {
  const { browser, service, owner } = stage;
  const { id } = await hold("cat secret-plan.txt");
  const device = await browser.device(service.url);
  await device.become(owner);
  await device.page.context().clearCookies();
  await device.open(`/requests/${id}`);
  await device.sees("Signing in approves nothing.");
  expect(await device.page.content()).not.toContain("secret-plan");
  expect(await device.accessibilityFindings()).toEqual([]);

  await device.button("Sign in with a passkey").tap();
  await device.sees("cat secret-plan.txt");
  expect((await owner.request(id)).state).toBe("pending");

  await device.button(/^Account/).tap();
  await device.button("Sign out").tap();
  await device.button("Sign in with a passkey").waitFor();
  expect((await device.page.request.get("/v1/session")).status()).toBe(401);
});
