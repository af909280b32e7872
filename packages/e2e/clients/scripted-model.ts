import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

function streamed(step, block, delta, stopReason) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = {
    id: `msg_${step}`,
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

const resultsIn = (messages) => messages.flatMap(({ content }) => content).filter(({ type }) => type === "tool_result");

/**
 * A Messages API on loopback. It asks for each of `calls` (`{ tool, input }`) in turn, and then ends the turn.
 * A call may be a function of the results so far. Each result is `{ failed, told }`: `told` is all that the model
 * was sent after that call and before the next, as JSON. `beforeCall` gets the call's index.
 */
export async function startModel(calls, { beforeCall, beforeEnd } = {}) {
  const model = { url: "", results: [], close: () => server.close().closeAllConnections() };
  const server = createServer(async (request, response) => {
    if (!/^\/v1\/messages(\?|$)/.test(request.url)) return response.writeHead(404).end();
    const { messages, tools = [] } = await json(request);
    response.writeHead(200, { "content-type": "text/event-stream" });
    const say = (step) => streamed(step, { type: "text", text: "" }, { type: "text_delta", text: "Done." }, "end_turn");
    // The client's own side questions, such as for a title, offer no tools.
    if (tools.length === 0) return response.end(say("aside"));

    const step = resultsIn(messages).length;
    if (step > 0) {
      const since = messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1);
      model.results[step - 1] = { failed: resultsIn(messages).at(-1).is_error === true, told: JSON.stringify(since) };
    }
    if (step >= calls.length) {
      await Promise.allSettled([beforeEnd?.()]);
      return response.end(say(step));
    }
    await beforeCall?.(step);
    const { tool, input } = typeof calls[step] === "function" ? await calls[step](model.results) : calls[step];
    const block = { type: "tool_use", id: `toolu_${step + 1}`, name: tool, input: {} };
    response.end(streamed(step, block, { type: "input_json_delta", partial_json: JSON.stringify(input) }, "tool_use"));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  model.url = `http://127.0.0.1:${server.address().port}`;
  return model;
}
