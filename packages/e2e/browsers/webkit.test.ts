import { ServiceProcess } from "@sayso/testkit";
import { afterAll } from "vitest";
import { DrivenBrowser } from "./driven-browser.ts";
import { testScreens } from "./screens.ts";

const service = await ServiceProcess.launch();
const browser = await DrivenBrowser.launch(service.url, ["WebKitWebDriver"], {});
afterAll(() => Promise.all([browser.close(), service.stop()]));

// WebKitGTK has no passkeys, so it takes over a sign-in that a software authenticator made.
const owner = await service.enrolOwner();
const [name, value] = owner.cookie.split("=");
await browser.open("/verify");
await browser.driver.manage().addCookie({ name, value });
const agent = await owner.createAgent("Support agent");

testScreens(() => ({ browser, agent, owner }));
