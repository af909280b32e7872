// `node scripts/offline.js COMMAND…` runs a command in a network namespace of its own, where only loopback is up.
import { run } from "./run.js";

const [program = "", ...args] = process.argv.slice(2);
const [uid, gid] = [process.getuid?.(), process.getgid?.()];

if (process.platform === "linux") {
  // An ordinary user is root in a user namespace for long enough to raise loopback, and then itself again.
  const asRoot = uid === 0 ? [] : ["--map-root-user"];
  const asCaller = uid === 0 ? [] : ["unshare", `--map-user=${uid}`, `--map-group=${gid}`];
  const script = 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"';
  run("unshare", [...asRoot, "--net", "sh", "-c", script, "sh", ...asCaller, program, ...args], { stdout: true });
} else {
  console.error("Only Linux has network namespaces, so this command can reach the network.");
  run(program, args, { stdout: true });
}
