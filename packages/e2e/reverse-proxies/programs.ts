// Each runs the file in deploy/ as it stands, with only addresses and paths of its own, and touches nothing else.
import { spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { scratchEnvironment, scratchFolder } from "@sayso/testkit";

const DEPLOY = fileURLToPath(new URL("../../../deploy", import.meta.url));
const CERTIFICATES = dirname(process.env.NODE_EXTRA_CA_CERTS as string);

export function caddy(port: number, upstream: string) {
  const cwd = scratchFolder();
  writeFileSync(
    join(cwd, "Caddyfile"),
    `{
      admin off
      default_bind 127.0.0.1
      auto_https disable_redirects
      skip_install_trust
      pki {
        ca local {
          root {
            cert ${CERTIFICATES}/fullchain.pem
            key ${CERTIFICATES}/privkey.pem
          }
        }
      }
    }
    import ${DEPLOY}/Caddyfile`,
  );
  const env = scratchEnvironment({ SAYSO_PUBLIC_URL: `https://localhost:${port}`, SAYSO_UPSTREAM: upstream });
  return spawn("caddy", ["run"], { cwd, env, stdio: "ignore" });
}

export function nginx(port: number, upstream: string) {
  const cwd = scratchFolder();
  const site = readFileSync(join(DEPLOY, "nginx.conf"), "utf8")
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replace("sayso.example.com", "localhost")
    .replace("127.0.0.1:8787", upstream)
    .replaceAll("/etc/ssl/sayso", CERTIFICATES);
  const temporary = ["client_body", "proxy", "fastcgi", "scgi", "uwsgi"].map((kind) => `${kind}_temp_path ${kind};`);
  // As root it looks up a group for its workers, which not every system has.
  const user = process.getuid?.() === 0 ? "user root;" : "";
  const main = `${user} daemon off; master_process off; pid nginx.pid; error_log stderr crit; events {}`;
  writeFileSync(join(cwd, "nginx.conf"), `${main} http { access_log off; ${temporary.join(" ")}\n${site} }`);
  return spawn("nginx", ["-p", cwd, "-c", "nginx.conf", "-e", "stderr"], { stdio: ["ignore", "ignore", "inherit"] });
}
