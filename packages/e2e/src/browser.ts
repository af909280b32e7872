import { type Browser, chromium } from "playwright-core";
import { Device, type DeviceOptions } from "./device.ts";

export { Device } from "./device.ts";

const SCREENS = {
  phone: { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true },
  desktop: { viewport: { width: 1280, height: 800 } },
};

/**
 * One Chromium for a test file, which drives the built web app:
 *
 *     const service = await ServiceProcess.launch();
 *     const browser = await TestBrowser.launch();
 *     const phone = await browser.device(service.url);
 *     const owner = await phone.enrolOwner(service);   // the same person, for setting things up through the API
 *     await phone.open("/agents");
 *     expect(await phone.accessibilityFindings()).toEqual([]);
 */
export class TestBrowser {
  readonly browser: Browser;

  private constructor(browser: Browser) {
    this.browser = browser;
  }

  static async launch(args: string[] = []): Promise<TestBrowser> {
    // Host names under .test reach this machine, so that tests can open the app by another name.
    const names = "--host-resolver-rules=MAP *.test 127.0.0.1";
    const executablePath = process.env.CHROME_PATH;
    return new TestBrowser(await chromium.launch({ executablePath, args: [names, "--no-proxy-server", ...args] }));
  }

  /** A phone, unless told otherwise, with cookies and an authenticator of its own. */
  async device(url: string, { screen = "phone", ...options }: DeviceOptions = {}): Promise<Device> {
    const context = await this.browser.newContext({
      ...SCREENS[screen],
      baseURL: url,
      locale: "en-GB",
      reducedMotion: "reduce",
      ...options,
    });
    // Generous, since it only ends a hang.
    context.setDefaultTimeout(45_000);
    return Device.attach(await context.newPage(), url);
  }

  close(): Promise<void> {
    return this.browser.close();
  }
}
