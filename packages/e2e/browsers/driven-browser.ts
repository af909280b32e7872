import { spawn } from "node:child_process";
import { freePort, scratchEnvironment } from "@sayso/testkit";
import { By, Capabilities, until, WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { expect, vi } from "vitest";

const PATIENCE = { timeout: 60_000, interval: 200 };

/** A browser that Playwright cannot drive as its users have it, driven through its own WebDriver program. */
export class DrivenBrowser {
  readonly driver: WebDriver;
  readonly url: string;
  private readonly endProgram: () => void;

  private constructor(driver: WebDriver, url: string, endProgram: () => void) {
    this.driver = driver;
    this.url = url;
    this.endProgram = endProgram;
  }

  static async launch(url: string, [program, ...args]: string[], capabilities: object, env = {}) {
    const port = await freePort();
    const { DISPLAY = "", XAUTHORITY = "" } = process.env;
    const child = spawn(program, [`--port=${port}`, ...args], {
      env: scratchEnvironment({ DISPLAY, XAUTHORITY, ...env }),
      stdio: "ignore",
      detached: true,
    });
    const address = `http://127.0.0.1:${port}`;
    await vi.waitFor(() => fetch(`${address}/status`), PATIENCE);
    const driver = WebDriver.createSession(new Executor(new HttpClient(address)), new Capabilities(capabilities));
    await driver.getSession();
    return new DrivenBrowser(driver, url, () => process.kill(-child.pid, "SIGKILL"));
  }

  async open(path: string): Promise<void> {
    await this.driver.get(new URL(path, this.url).href);
    await this.find("h1");
  }

  find(selector: string) {
    return this.driver.wait(until.elementLocated(By.css(selector)), PATIENCE.timeout);
  }

  async press(name: string, within = ""): Promise<void> {
    const button = By.xpath(`${within}//button[normalize-space()="${name}" and not(@disabled)]`);
    // A dialog that is still sliding in refuses the click.
    await vi.waitFor(() => this.driver.findElement(button).click(), PATIENCE);
  }

  async sees(text: string): Promise<void> {
    const shown = () => this.driver.executeScript("return document.body.innerText").catch(() => "");
    await expect.poll(shown, PATIENCE).toContain(text);
  }

  async close(): Promise<void> {
    await this.driver.quit().finally(this.endProgram);
  }
}
