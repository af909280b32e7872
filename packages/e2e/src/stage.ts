import { ServiceProcess, type TestPerson } from "@sayso/testkit";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { type Device, TestBrowser } from "./browser.ts";

export interface Stage {
  service: ServiceProcess;
  browser: TestBrowser;
  /** Signed in as the owner. */
  phone: Device;
  owner: TestPerson;
}

/** One service, owner and phone for a whole test file. Each test must leave the page without errors. */
export function useStage(): Stage {
  const stage = {} as Stage;
  beforeAll(async () => {
    [stage.service, stage.browser] = await Promise.all([ServiceProcess.launch(), TestBrowser.launch()]);
    // Without a service worker, a test can stand between the page and the service.
    stage.phone = await stage.browser.device(stage.service.url, { serviceWorkers: "block" });
    stage.owner = await stage.phone.enrolOwner(stage.service);
  });
  afterEach(async () => {
    await stage.phone.page.unrouteAll({ behavior: "ignoreErrors" });
    expect(stage.phone.errors.splice(0)).toEqual([]);
  });
  afterAll(() => Promise.all([stage.browser?.close(), stage.service?.stop()]));
  return stage;
}
