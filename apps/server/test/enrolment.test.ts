import { TestPerson } from "@sayso/testkit";
import { expect, test } from "vitest";
import { admin, emptyWorld, refusal, world } from "./world.ts";

const LINKS = [{ kind: "device" }, { kind: "invitation", name: "Guest", grant: admin }];

test("no two prompts share a user id, so no passkey overwrites another", async () => {
  const host = await emptyWorld();
  const token = new URL(host.server.setupLink).hash.slice(1);
  const userId = async () =>
    (await new TestPerson(host.url).post("/v1/enrolments/options", { token, name: "Owner" })).user.id;
  expect(await userId()).not.toBe(await userId());
});

test("a browser that is signed in stays so when it uses a link, and the new passkey works once endorsed", async () => {
  const { host, owner } = await world();
  for (const input of LINKS) {
    const link = await owner.post("/v1/links", input);
    const sameBrowser = Object.assign(new TestPerson(host.url), { cookie: owner.cookie });
    await sameBrowser.enrol(link.url, "Guest");
    expect(sameBrowser.cookie).toBe(owner.cookie);
    await owner.sign({ type: "passkey", linkId: link.id });
    await sameBrowser.signIn();
    expect((await sameBrowser.get("/v1/session")).passkeyId).toBe(sameBrowser.authenticator.id);
  }
});

test("whoever waits for an endorsement can stop, twice", async () => {
  const { host, owner } = await world();
  const link = await owner.post("/v1/links", LINKS[1]);
  const guest = await new TestPerson(host.url).enrol(link.url, "Guest");
  const { cookie } = guest;
  await guest.delete("/v1/session");
  await guest.delete("/v1/session");
  await owner.sign({ type: "passkey", linkId: link.id });
  guest.cookie = cookie;
  await expect(guest.get("/v1/session")).rejects.toEqual(refusal("sign_in_required"));
});
