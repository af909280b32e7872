import { execFile } from "node:child_process";
import type { AddressInfo } from "node:net";
import { promisify } from "node:util";
import { SaysoError, visibleText } from "@sayso/protocol";
import { z } from "zod";
import { settingIn } from "../config.ts";
import type { RunningServer } from "../server.ts";
import type { CloseFront, Front } from "./front.ts";

const statusSchema = z.object({ BackendState: z.string(), CertDomains: z.array(z.string()).nullish() });
const handlersSchema = z.record(z.string(), z.object({ Proxy: z.string().optional() }));
const servedSchema = z
  .object({ Web: z.record(z.string(), z.object({ Handlers: handlersSchema })).optional() })
  .nullable();

const AT_THE_ROOT = ["--https=443", "--set-path=/"];

function failure(message: string, cause?: unknown): SaysoError {
  return new SaysoError("tailscale_failed", message, { cause });
}

async function tailscale(...args: string[]): Promise<string> {
  try {
    return (await promisify(execFile)("tailscale", args, { timeout: 30_000, maxBuffer: 2 ** 26 })).stdout;
  } catch (cause) {
    const { code, stderr, stdout } = cause as { code?: string; stderr?: string; stdout?: string };
    if (code === "ENOENT")
      throw failure("Tailscale is not on the PATH. Get it at https://tailscale.com/download", cause);
    // Tailscale's own words name the cure, such as `tailscale set --operator`.
    const words = (stderr || stdout || "It did not answer.").trim().replace(/\s+/g, " ");
    throw failure(`\`tailscale ${args[0]}\` failed: ${visibleText(words)}`, cause);
  }
}

async function ask<Answer>(schema: z.ZodType<Answer>, ...args: string[]): Promise<Answer> {
  const text = await tailscale(...args, "--json");
  try {
    return schema.parse(JSON.parse(text));
  } catch (cause) {
    throw failure(`\`tailscale ${args.join(" ")}\` gave an answer that Sayso cannot read. Upgrade Tailscale.`, cause);
  }
}

/** The service under this machine's name in its tailnet, where Tailscale holds the certificate. */
export async function tailscaleFront(env: NodeJS.ProcessEnv): Promise<Front> {
  const { BackendState, CertDomains } = await ask(statusSchema, "status");
  if (BackendState !== "Running") {
    throw failure(`Tailscale is not connected (${visibleText(BackendState)}). Run: tailscale up`);
  }
  const name = CertDomains?.[0];
  if (!name) {
    throw failure("This tailnet has no HTTPS. Turn on MagicDNS and HTTPS at https://login.tailscale.com/admin/dns");
  }
  return {
    env: {
      SAYSO_PUBLIC_URL: `https://${name}`,
      SAYSO_TRUSTED_PROXIES: settingIn(env, "SAYSO_TRUSTED_PROXIES") ?? "loopback",
    },
    open: (server) => serve(name, server),
  };
}

async function serve(name: string, { app }: RunningServer): Promise<CloseFront> {
  const target = `http://localhost:${(app.server.address() as AddressInfo).port}`;
  const present = (await ask(servedSchema, "serve", "status"))?.Web?.[`${name}:443`]?.Handlers["/"];
  // Left by a crash, or made by hand, perhaps as a public funnel.
  if (present?.Proxy === target) return async () => {};
  if (present) {
    throw failure(
      `Tailscale already serves something else at https://${name}. To end it, run: tailscale serve ${AT_THE_ROOT.join(" ")} off`,
    );
  }
  await tailscale("serve", "--bg", ...AT_THE_ROOT, target);
  return async () => void (await tailscale("serve", ...AT_THE_ROOT, "off"));
}
