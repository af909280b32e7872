import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { SaysoError } from "@sayso/protocol";
import type { Machine } from "../clients/machine.ts";
import { makeRunFolders, removeRunFolders } from "../run/folders.ts";
import { Enclosure } from "../run/sandbox/enclosure.ts";
import { planSandbox } from "../run/sandbox/plan.ts";
import { prove, requirePrograms } from "../run/sandbox/prove.ts";
import { type Finding, ok, warning } from "../shared/findings.ts";

/** Starts a sandbox on an empty folder, and tries its walls. Only `sayso run` needs one, so a failure is a warning. */
export async function checkSandbox(machine: Machine): Promise<Finding> {
  const folders = makeRunFolders();
  const cwd = join(folders.top, "project");
  const site = { machine: { ...machine, cwd }, folders, repository: undefined, registries: [], agentFiles: [] };
  let enclosure: Enclosure | undefined;
  try {
    mkdirSync(cwd);
    requirePrograms(site);
    enclosure = new Enclosure(planSandbox({}, site), site);
    await prove(enclosure, site);
    return ok(
      "sandbox_works",
      "The sandbox of `sayso run` starts, and keeps a command from files, sockets and the network.",
    );
  } catch (error) {
    if (error instanceof SaysoError) return warning(error.code, error.message);
    throw error;
  } finally {
    await enclosure?.close();
    removeRunFolders(folders);
  }
}
