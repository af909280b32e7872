import { existsSync } from "node:fs";
import { freePort } from "@sayso/testkit";
import { afterAll, describe, expect, test } from "vitest";
import { Workstation } from "../clients/workstation.ts";
import { serve, stopServers } from "../proxy/support/http-servers.ts";
import { SDK_SERVER } from "../proxy/support/proxy.ts";
import { sessionServer } from "../proxy/support/session-server.ts";

afterAll(stopServers);

const USER = "~/.cursor/mcp.json";
const PROJECT = "./.cursor/mcp.json";

/** Refuses anyone without the token, and notes what it was shown. */
async function guardedServer() {
  const shown = [];
  const intercept = ({ headers }, response) => {
    shown.push(headers.authorization);
    return headers.authorization !== "Bearer secret" && response.writeHead(401).end();
  };
  return { url: (await sessionServer({ intercept })).url, shown };
}

async function working(station, flags = [], env = {}) {
  const { clients } = JSON.parse((await station.sayso(["doctor", "--json", ...flags], env)).stdout);
  return Object.fromEntries(clients[0].servers.map((server) => [server.name, server.working]));
}

describe.concurrent("covered is not yet working", () => {
  test("wrap leaves alone a server that fails behind the proxy, and doctor finds one that was wrapped anyway", async () => {
    const mcpServers = {
      fine: { url: (await sessionServer()).url },
      locked: { url: (await guardedServer()).url },
      down: { url: `http://127.0.0.1:${await freePort()}/mcp` },
      page: { url: await serve((_request, response) => response.end("<html>")) },
    };
    const station = new Workstation({ [USER]: { mcpServers } }).install();
    const { stderr } = await station.sayso(["wrap"]);
    expect(stderr).toMatch(/locked in .*HTTP 401.*\n.*down in .*ECONNREFUSED.*\n.*page in /);
    expect(JSON.parse(station.read(USER)).mcpServers).toEqual({
      ...mcpServers,
      fine: expect.objectContaining({ command: expect.any(String) }),
    });

    await station.sayso(["wrap", "--offline"]);
    const { stdout } = await station.sayso(["doctor"]);
    expect(stdout).toMatch(/✓ fine +covered by the proxy, and working/);
    expect(stdout).toMatch(/✗ down +covered by the proxy, but not working/);
    expect(stdout).toContain("sayso unwrap --client cursor locked");
    expect(stdout).toContain("4 of 4 servers covered, 3 not working.");
  });

  test("the user's variables go to the user's servers, and to a project's only with --start", async () => {
    const [mine, theirs] = [await guardedServer(), await guardedServer()];
    const headers = { Authorization: `Bearer \${env:TOKEN}` };
    const station = new Workstation({
      [USER]: { mcpServers: { mine: { url: mine.url, headers } } },
      [PROJECT]: { mcpServers: { theirs: { url: theirs.url, headers }, inUrl: { url: `${theirs.url}?\${TOKEN}` } } },
    }).install();
    const env = { TOKEN: "secret" };
    expect((await station.sayso(["wrap"], env)).stdout).toContain("not tried with its credentials");
    expect(await working(station, [], env)).toEqual({ mine: true, theirs: null, inUrl: null });
    expect(new Set(theirs.shown)).toEqual(new Set([undefined]));
    expect(await working(station, ["--start"], env)).toMatchObject({ theirs: true });
  });

  test("doctor says when a client keeps the network's variables from the proxy", async () => {
    const entry = (name) => `[mcp_servers.${name}]\ncommand = "sayso-mcp"\nargs = ["--", "x"]\n`;
    const config = `${entry("bare")}${entry("told")}env_vars = ["HTTPS_PROXY"]\n`;
    const station = new Workstation({ "~/.codex/config.toml": config }).install();
    const { stdout } = await station.sayso(["doctor"], { HTTPS_PROXY: "127.0.0.1:0" });
    expect(stdout.match(/does not pass HTTPS_PROXY on to \w+/g)).toEqual(["does not pass HTTPS_PROXY on to bare"]);
  });

  test("a local server is started only with --start", async () => {
    const behindProxy = (...command) => ({ command: "sayso-mcp", args: ["--", ...command] });
    const mcpServers = {
      fine: behindProxy(...SDK_SERVER),
      crashes: behindProxy(process.execPath, "-e", 'require("fs").writeFileSync("ran", ""); console.error("hunter2")'),
      moved: behindProxy("/moved/server"),
    };
    const station = new Workstation({ [USER]: { mcpServers } }).install();
    expect(await working(station)).toEqual({ fine: null, crashes: null, moved: false });
    expect(existsSync(station.path("./ran"))).toBe(false);
    const { stdout } = await station.sayso(["doctor", "--start"]);
    expect(stdout).toMatch(/✓ fine +covered by the proxy, and working/);
    expect(stdout).toContain("crashes does not work behind the proxy. The server ended with exit code 0.");
    expect(stdout).not.toContain("hunter2");
  });
});
