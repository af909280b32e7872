import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { type ServiceProcess, SoftwareAuthenticator, TestPerson } from "@sayso/testkit";
import type { AxeResults } from "axe-core";
import type { BrowserContextOptions, CDPSession, Locator, Page, Route } from "playwright-core";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

export interface DeviceOptions extends Omit<BrowserContextOptions, "screen"> {
  screen?: "phone" | "desktop";
}

/** A page with Chromium's virtual authenticator, whose owner passes every prompt unless `refusePrompts` says otherwise. */
export class Device {
  readonly page: Page;
  readonly url: string;
  readonly cdp: CDPSession;
  /** Uncaught errors and breaches of the content security policy. A test can expect none. */
  readonly errors: string[] = [];
  private readonly authenticatorId: string;

  private constructor(page: Page, url: string, cdp: CDPSession, authenticatorId: string) {
    this.page = page;
    this.url = url;
    this.cdp = cdp;
    this.authenticatorId = authenticatorId;
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("console", (message) => /Content Security Policy/.test(message.text()) && this.errors.push(message.text()));
  }

  static async attach(page: Page, url: string): Promise<Device> {
    const cdp = await page.context().newCDPSession(page);
    await cdp.send("WebAuthn.enable");
    const { authenticatorId } = await cdp.send("WebAuthn.addVirtualAuthenticator", {
      options: {
        protocol: "ctap2",
        transport: "internal",
        hasResidentKey: true,
        hasUserVerification: true,
        isUserVerified: true,
      },
    });
    return new Device(page, url, cdp, authenticatorId);
  }

  /** Loads a path and waits for its screen. */
  async open(path: string): Promise<void> {
    await this.page.goto(path);
    await this.page.locator("h1").waitFor();
  }

  button(name: string | RegExp, within: Page | Locator = this.page): Locator {
    return within.getByRole("button", { name, exact: true });
  }

  /** Waits until the text is on the screen. */
  async sees(text: string | RegExp, within: Page | Locator = this.page): Promise<void> {
    await within.getByText(text).filter({ visible: true }).first().waitFor();
  }

  /** Goes through any enrolment link as a person does. Only founding and recovery links ask for a name. */
  async enrol(link: string, name?: string): Promise<void> {
    await this.open(link);
    if (name) await this.page.getByLabel("Your name").fill(name);
    await this.button("Create passkey").click();
    await this.page.waitForURL(({ pathname }) => pathname !== "/enrol");
  }

  /** Founds the service with a passkey that both this device and the returned API driver hold. */
  async enrolOwner(service: ServiceProcess, name = "Owner"): Promise<TestPerson> {
    const origin = new URL(service.setupLink).origin;
    const owner = await new TestPerson(service.url, new SoftwareAuthenticator(), origin).enrol(service.setupLink, name);
    await this.become(owner);
    return owner;
  }

  /** Takes over a person's passkey and sign-in, as a device to which they were synced. */
  async become({ authenticator, cookie, id, origin }: TestPerson): Promise<void> {
    await this.cdp.send("WebAuthn.addCredential", {
      authenticatorId: this.authenticatorId,
      credential: {
        credentialId: Buffer.from(authenticator.id, "base64url").toString("base64"),
        privateKey: authenticator.exportPrivateKey().toString("base64"),
        userHandle: Buffer.from(id).toString("base64"),
        rpId: new URL(origin).hostname,
        isResidentCredential: true,
        signCount: 0,
      },
    });
    const [name = "", value = ""] = cookie.split("=");
    await this.page.context().addCookies([{ name, value, url: origin, httpOnly: true }]);
  }

  /** Lets requests reach the service and drops their replies, until the returned function is called or `times` are lost. */
  async loseReplies(pattern: string, times?: number): Promise<() => Promise<void>> {
    async function lose(route: Route): Promise<void> {
      const request = route.request();
      // Not `route.fetch`, which would keep the reply's cookie.
      const headers = await request.allHeaders();
      await fetch(request.url(), { method: request.method(), headers, body: request.postData() });
      await route.abort();
    }
    await this.page.route(pattern, lose, { times });
    return () => this.page.unroute(pattern, lose);
  }

  /** While set, each passkey prompt ends as when the person closes it. */
  async refusePrompts(refuse: boolean): Promise<void> {
    await this.cdp.send("WebAuthn.setUserVerified", { authenticatorId: this.authenticatorId, isUserVerified: !refuse });
  }

  /** How many passkeys this device holds, and how many signatures they have made. */
  async passkeys(): Promise<{ count: number; signatures: number }> {
    const { credentials } = await this.cdp.send("WebAuthn.getCredentials", { authenticatorId: this.authenticatorId });
    return { count: credentials.length, signatures: credentials.reduce((sum, { signCount }) => sum + signCount, 0) };
  }

  /** Serious and critical findings of axe on the current screen, with contrast in both schemes, and sideways scrolling. */
  async accessibilityFindings(): Promise<string[]> {
    const { page } = this;
    if (!(await page.evaluate("'axe' in window"))) await page.evaluate(AXE);
    const run = (options: object): Promise<AxeResults["violations"]> =>
      page.evaluate(
        `axe.run(${JSON.stringify({ resultTypes: ["violations"], ...options })}).then((all) => all.violations)`,
      );
    await page.emulateMedia({ colorScheme: "dark" });
    const dark = await run({ runOnly: ["color-contrast"] });
    await page.emulateMedia({ colorScheme: "light" });
    const findings = [...dark, ...(await run({}))]
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
    const width = await page.evaluate<number>("document.documentElement.scrollWidth");
    return width > (page.viewportSize()?.width ?? width) ? [...findings, `The page is ${width}px wide.`] : findings;
  }

  /** Writes `PREFIX-390-light.png`, `PREFIX-1280-dark.png` and so on, for looking a screen over. */
  async screenshots(prefix: string): Promise<void> {
    const { page } = this;
    const size = page.viewportSize();
    for (const viewport of [
      { width: 390, height: 844 },
      { width: 1280, height: 800 },
    ]) {
      await page.setViewportSize(viewport);
      for (const colorScheme of ["dark", "light"] as const) {
        await page.emulateMedia({ colorScheme });
        await page.screenshot({ path: `${prefix}-${viewport.width}-${colorScheme}.png`, fullPage: true });
      }
    }
    if (size) await page.setViewportSize(size);
  }
}
