// `node scripts/offline.js COMMAND…` runs a command in a network namespace of its own, where only loopback is up.
// The made-up names in offline.hosts lead there too.
import { join } from "node:path";
import { root, run } from "./run.js";

const [program = "", ...args] = process.argv.slice(2);
const [uid, gid] = [process.getuid?.(), process.getgid?.()];

if (process.platform === "linux") {
  // An ordinary user is root in a user namespace for long enough to raise loopback, and then itself again.
  const asRoot = uid === 0 ? [] : ["--map-root-user"];
  const asCaller = uid === 0 ? [] : ["unshare", `--map-user=${uid}`, `--map-group=${gid}`];
  const script = `(PATH="$PATH:/usr/sbin:/sbin"
    ip link set lo up && ip route add local 203.0.113.0/24 dev lo && mount --bind "$0" /etc/hosts) && exec "$@"`;
  const hosts = join(root, "scripts/offline.hosts");
  run("unshare", [...asRoot, "--net", "--mount", "sh", "-c", script, hosts, ...asCaller, program, ...args], {
    stdout: true,
  });
} else {
  console.error("Only Linux has network namespaces, so this command can reach the network.");
  run(program, args, { stdout: true });
}
