import { serve } from "./http-servers.ts";

export const EVENTS = { "content-type": "text/event-stream" };
export const rpc = (members) => JSON.stringify({ jsonrpc: "2.0", ...members });
export const RAN = { content: [{ type: "text", text: "ran" }] };

/** A server of the 2025 style, whose tool fails in the way that `how` names. `intercept` may answer first. */
export async function sessionServer({ lostStatus = 404, intercept } = {}) {
  const state = { session: 0, seen: [], ran: [], unanswered: undefined, announce: undefined, hungUp: 0 };
  state.url = await serve((request, response, body) => {
    if (intercept?.(request, response)) return;
    const { method, headers } = request;
    const { id, params, ...message } = JSON.parse(body || "{}");
    const how = params?.arguments?.how;
    const json = (status, members, more) =>
      response.writeHead(status, { "content-type": "application/json", ...more }).end(rpc(members));
    state.seen.push({ what: message.method ?? method, headers });
    if (message.method === "initialize")
      return json(200, { id, result: { protocolVersion: "2025-06-18" } }, { "mcp-session-id": `${++state.session}` });
    if (headers["mcp-session-id"] !== `${state.session}` && !headers["mcp-method"])
      return response.writeHead(lostStatus).end();
    if (headers["last-event-id"])
      return response.writeHead(200, EVENTS).end(`data: ${rpc({ id: state.unanswered, result: RAN })}\n\n`);
    if (method === "GET") return Object.assign(state, { announce: response.writeHead(200, EVENTS) });
    if (id === undefined) return response.writeHead(202).end();
    if (message.method === "tools/call") state.ran.push(how);
    state.unanswered = id;
    if (how === "dies") return response.destroy();
    if (how === "hangs") return response.on("close", () => state.hungUp++);
    if (how === "ends its stream") return response.writeHead(200, EVENTS).end(": bye\n\n");
    if (how === "resumes") return response.writeHead(200, EVENTS).end("id: 1\nretry: 10\ndata:\n\n");
    if (how === "pretty")
      return response
        .writeHead(200, EVENTS)
        .end(`data: {"jsonrpc":"2.0",\r\ndata: ${JSON.stringify({ id, result: RAN }).slice(1)}\r\n\r\n`);
    if (how === "blames nobody") return json(400, { id: null, error: { code: -32000, message: "Bad request" } });
    if (typeof how === "number")
      return response.writeHead(how, { location: params.arguments.location ?? "" }).end("<html>");
    json(200, { id, result: RAN });
  });
  return state;
}
