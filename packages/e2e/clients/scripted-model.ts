import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

function streamed(block, delta, stopReason) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = {
    id: `msg_${stopReason}`,
    type: "message",
    role: "assistant",
    model: "scripted",
    content: [],
    usage,
  };
  return [
    { type: "message_start", message },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: stopReason }, usage },
    { type: "message_stop" },
  ]
    .map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
    .join("");
}

/** A Messages API on loopback. It asks for one tool, notes what it is told and ends the turn. */
export async function startModel(name, input, { beforeCall, beforeEnd }) {
  const model = { url: "", result: undefined, told: "", close: () => server.close().closeAllConnections() };
  const server = createServer(async (request, response) => {
    if (!/^\/v1\/messages(\?|$)/.test(request.url)) return response.writeHead(404).end();
    const { messages } = await json(request);
    const turn = messages.findIndex(({ role }) => role === "assistant");
    response.writeHead(200, { "content-type": "text/event-stream" });
    if (turn === -1) {
      await beforeCall?.();
      const block = { type: "tool_use", id: "toolu_1", name, input: {} };
      return response.end(
        streamed(block, { type: "input_json_delta", partial_json: JSON.stringify(input) }, "tool_use"),
      );
    }
    model.told = JSON.stringify(messages.slice(turn + 1));
    model.result = messages.flatMap(({ content }) => content).find(({ type }) => type === "tool_result");
    await Promise.allSettled([beforeEnd?.()]);
    response.end(streamed({ type: "text", text: "" }, { type: "text_delta", text: "Done." }, "end_turn"));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  model.url = `http://127.0.0.1:${server.address().port}`;
  return model;
}
