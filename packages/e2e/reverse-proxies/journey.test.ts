import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { freePort, runSayso, SAYSO_MCP, ServiceProcess, scratchEnvironment, TestPerson } from "@sayso/testkit";
import { TestStream } from "@sayso/testkit/stream";
import { expect, onTestFinished, test } from "vitest";
import { TestBrowser } from "../src/browser.ts";
import { connectEcho, ECHO_MANDATE, EVERYTHING, expectMainJob, onlyPendingId } from "../src/deployment/main-job.ts";
import { caddy, nginx } from "./programs.ts";

/** Longer than nginx's read timeout, and than two polls. */
const SLOW_OWNER_MS = 65_000;

test.each([caddy, nginx].map((start) => ({ name: start.name, start })))(
  "the approval journey through $name",
  async ({ start }) => {
    const port = await freePort();
    const url = `https://localhost:${port}`;
    const service = await ServiceProcess.launch({ SAYSO_PUBLIC_URL: url, SAYSO_TRUSTED_PROXIES: "loopback" });
    onTestFinished(() => service.stop());
    const front = start(port, `127.0.0.1:${service.env.SAYSO_PORT}`);
    onTestFinished(() => void front.kill());
    await once(front, "spawn");
    await expect.poll(async () => (await fetch(`${url}/readyz`)).status).toBe(200);

    const owner = await new TestPerson(url).enrol(service.setupLink);
    const agent = await owner.createAgent("echo", ECHO_MANDATE);
    const env = scratchEnvironment({ ...agent.env, NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS as string });
    const echo = await connectEcho({
      command: process.execPath,
      args: [SAYSO_MCP, "--", process.execPath, EVERYTHING],
      env,
    });
    await expectMainJob(echo, owner);
    const large = {
      server: "everything",
      tool: "echo",
      arguments: { message: "routine", padding: "x".repeat(8_000_000) },
    };
    expect(await agent.decide(large)).toMatchObject({ decision: "allow" });

    // The hook long-polls. The phone learns of its call over a WebSocket that has been idle, like the agent's.
    const browser = await TestBrowser.launch(["--ignore-certificate-errors"]);
    onTestFinished(() => browser.close());
    const phone = await browser.device(url);
    await phone.become(owner);
    let liveSockets = 0;
    phone.page.on("websocket", () => liveSockets++);
    await phone.open("/");
    const stream = await TestStream.open(agent);
    onTestFinished(() => stream.close());
    const event = {
      hook_event_name: "PreToolUse",
      cwd: env.HOME,
      tool_name: "Bash",
      tool_input: { command: "make deploy" },
    };
    const hook = runSayso(["hook"], { env, input: JSON.stringify(event) });
    await phone.sees("make deploy");
    await setTimeout(SLOW_OWNER_MS);
    expect(liveSockets).toBe(1);
    await phone.open(`/requests/${await onlyPendingId(owner)}`);
    await phone.button("Approve").click();
    expect(JSON.parse((await hook).stdout).hookSpecificOutput.permissionDecision).toBe("allow");

    const streamed = stream.decide({ server: "ops", tool: "deploy" }, { waitSeconds: 25 });
    await owner.approve(await onlyPendingId(owner));
    expect(await streamed).toMatchObject({ answer: { decision: "allow" } });

    await service.stop();
    expect(await echo("routine")).toMatch(/^Action NOT executed: /);
    await service.start();
    expect(await echo("routine")).toBe("Echo: routine");
  },
);
