import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { SSEServerTransport } from "@modelcontextprotocol/sdk/server/sse.js";
import { z } from "zod";
import { serve } from "./http-servers.ts";
import { RAN } from "./session-server.ts";

/** The official SDK's server on the older transport. */
export async function sseServer() {
  const state = { sessions: new Map(), ran: [], clients: [], teams: new Set(), cancelled: 0 };
  state.url = await serve(async (request, response, body) => {
    const { pathname, searchParams } = new URL(request.url, "http://localhost");
    state.teams.add(request.headers["x-team"]);
    if (request.method === "POST") {
      const session = state.sessions.get(searchParams.get("sessionId"));
      if (session) return session.handlePostMessage(request, response, JSON.parse(body));
      return response.writeHead(pathname === "/mcp" ? 405 : 404).end();
    }
    const transport = new SSEServerTransport("/messages", response);
    const server = new McpServer({ name: "old", version: "1" });
    server.server.oninitialized = () => state.clients.push(server.server.getClientVersion().name);
    for (const tool of ["read", "pay", "erase"]) {
      server.registerTool(tool, { inputSchema: { how: z.string() } }, async ({ how }, { signal }) => {
        state.ran.push(how);
        if (how === "dies") response.destroy();
        if (how === "hangs")
          await new Promise((done) => signal.addEventListener("abort", () => done(state.cancelled++)));
        if (how === "announces") server.sendToolListChanged();
        return RAN;
      });
    }
    state.sessions.set(transport.sessionId, transport);
    await server.connect(transport);
  });
  return state;
}
