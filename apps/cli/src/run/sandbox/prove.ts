// A sandbox that starts may still contain nothing, so each of its walls is tried before the agent's first command.
import { once } from "node:events";
import { existsSync, readFileSync, readlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { SaysoError } from "@sayso/protocol";
import { findProgram } from "../../clients/find-program.ts";
import { listOf } from "../../shared/words.ts";
import { capture } from "../relay/runner.ts";
import type { Enclosure } from "./enclosure.ts";
import type { Site } from "./plan.ts";

const PACKAGES = { bwrap: "bubblewrap", socat: "socat", rg: "ripgrep" };
const OR_GO_WITHOUT = "With --no-sandbox the run goes on without it, and asks more often.";

/** It prints each wall that does not hold. */
const PROBE = `
touch "$1/probe" && echo "It can write outside its folders."
cat "$2/probe" && echo "It can read hidden files."
socat -u /dev/null "UNIX-CONNECT:$1/probe.sock" && echo "It can open the machine's sockets."
[ "$(readlink /proc/self/ns/net)" = "$3" ] && echo "It shares the machine's network."
printf proved`;

function unavailable(cause: string, cure: string): SaysoError {
  return new SaysoError("sandbox_unavailable", `The sandbox cannot start. ${cause} ${cure} ${OR_GO_WITHOUT}`);
}

export function requirePrograms({ machine }: Site): void {
  if (machine.platform !== "linux") throw unavailable("It needs Linux.", "Use a Linux virtual machine or WSL 2.");
  const missing = Object.entries(PACKAGES).flatMap(([program, name]) => (findProgram(program, machine) ? [] : name));
  if (missing.length === 0) return;
  const cure = `On Debian and Ubuntu: \`sudo apt-get install ${missing.join(" ")}\`.`;
  throw unavailable(`It needs ${listOf(missing)}.`, cure);
}

/** `errors` is what the sandbox's programs printed. */
export function diagnose(errors: string, systemRoot: string): SaysoError {
  const setting = (name: string): string | undefined => {
    const file = join(systemRoot, "proc/sys", name.replaceAll(".", "/"));
    return existsSync(file) ? readFileSync(file, "utf8").trim() : undefined;
  };
  const said = errors.trim().split("\n").at(-1) ?? "";
  const quoted = said ? ` It said: ${JSON.stringify(said)}.` : "";
  if (!/namespace|not permitted|permission denied|uid.map|SETFCAP/i.test(errors)) {
    return unavailable(`It ended at once.${quoted}`, "Check that `bwrap --ro-bind / / true` works.");
  }
  const switches = [
    ["kernel.apparmor_restrict_unprivileged_userns", "1", "0", "Ubuntu's AppArmor rule forbids user namespaces."],
    ["kernel.unprivileged_userns_clone", "0", "1", "User namespaces are switched off."],
    ["user.max_user_namespaces", "0", "15000", "User namespaces are switched off."],
  ] as const;
  const [name, , value, cause] = switches.find(([known, off]) => setting(known) === off) ?? [];
  if (cause) return unavailable(cause + quoted, `Allow them with \`sudo sysctl -w ${name}=${value}\`.`);
  const options = ["seccomp", "apparmor", "systempaths"].map((option) => `--security-opt ${option}=unconfined`);
  return unavailable(
    `This container or service may not make user namespaces.${quoted}`,
    `Start a container with \`${options.join(" ")}\`, or remove a systemd unit's RestrictNamespaces.`,
  );
}

export async function prove(enclosure: Enclosure, { folders, machine }: Site): Promise<void> {
  writeFileSync(join(folders.private, "probe"), "");
  const socket = createServer((caller) => caller.destroy());
  await once(socket.listen(join(folders.shared, "probe.sock")), "listening");
  const argv = ["/bin/sh", "-c", PROBE, "sh", folders.shared, folders.private, readlinkSync("/proc/self/ns/net")];
  const { stdout } = await capture((start, streams) => enclosure.run(start, streams), {
    argv,
    cwd: "/",
    env: { PATH: machine.env.PATH },
  });
  await once(socket.close(), "close");
  if (stdout === "proved") return;
  await enclosure.close();
  if (!stdout.endsWith("proved")) throw diagnose(enclosure.errors, machine.systemRoot);
  const faults = stdout
    .replace(/proved$/, "")
    .trim()
    .replaceAll("\n", " ");
  throw unavailable(faults, "Check that `bwrap` on the PATH is bubblewrap itself.");
}
