import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { NO_CLIENT, runSayso, SAYSO, SAYSO_MCP, scratchFolder } from "@sayso/testkit";
import type { Machine } from "../../src/clients/machine.ts";

/** A home, a project and a system root of scratch folders. Paths start with `~/`, `./` or `/`. */
export class Workstation {
  readonly root = scratchFolder();
  readonly home = join(this.root, "home");
  readonly project = join(this.root, "work", "project");
  readonly system = join(this.root, "system");
  readonly bin = join(this.root, "bin");
  readonly env: Record<string, string> = {
    ...NO_CLIENT,
    HOME: this.home,
    PATH: [this.bin, dirname(process.execPath)].join(delimiter),
  };

  constructor(files: Record<string, unknown> = {}) {
    for (const folder of [this.home, this.project, this.system, this.bin]) mkdirSync(folder, { recursive: true });
    for (const [name, content] of Object.entries(files)) this.write(name, content);
  }

  path(name: string) {
    return join(
      name.startsWith("~") ? this.home : name.startsWith("/") ? this.system : this.project,
      name.replace(/^~/, ""),
    );
  }

  write(name: string, content: unknown, mode?: number) {
    const isText = typeof content === "string" || content instanceof Uint8Array;
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), isText ? content : `${JSON.stringify(content, null, 2)}\n`, { mode });
  }

  read(name: string) {
    return readFileSync(this.path(name), "utf8");
  }

  /** As `npm install -g` would. */
  install() {
    symlinkSync(SAYSO, join(this.bin, "sayso"));
    symlinkSync(SAYSO_MCP, join(this.bin, "sayso-mcp"));
    return this;
  }

  machine(platform: NodeJS.Platform = "linux", env: Record<string, string> = {}): Machine {
    return { platform, home: this.home, cwd: this.project, env: { ...this.env, ...env }, systemRoot: this.system };
  }

  sayso(args: string[], env: Record<string, string> = {}, input?: string) {
    const searches = ["doctor", "wrap", "unwrap"].includes(args[0] ?? "");
    const all = searches ? [...args, "--system-root", this.system] : args;
    return runSayso(all, { cwd: this.project, env: { ...this.env, ...env }, input });
  }
}
