import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/** A conversation that starts with these words is a subagent's. */
export const SUBTASK = "Do the subtask";

const data = (value) => `data: ${JSON.stringify(value)}\n\n`;
const asText = (told) => (typeof told === "string" ? told : JSON.stringify(told));

/** For each API: the tools on offer, what the model has been told of its calls, and a reply that makes `call` or ends. */
const APIS = [
  {
    path: /\/responses$/,
    tools: ({ tools, input }) => (tools?.length ? tools : input.find((item) => item.tools)?.tools),
    isResult: (item) => item.type?.endsWith("_output"),
    isOwn: (item) => item.type?.endsWith("_call"),
    turns: ({ input }) => input,
    reply(call, id) {
      const event = (type, more) => `event: ${type}\n${data({ type, ...more })}`;
      const named = { call_id: id, name: call?.tool, namespace: call?.namespace };
      const item = !call
        ? { type: "message", role: "assistant", id, content: [{ type: "output_text", text: "Done." }] }
        : typeof call.input === "string"
          ? { type: "custom_tool_call", ...named, input: call.input }
          : { type: "function_call", ...named, arguments: JSON.stringify(call.input) };
      const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
      return [
        event("response.created", { response: { id } }),
        event("response.output_item.done", { output_index: 0, item }),
        event("response.completed", { response: { id, usage } }),
      ].join("");
    },
  },
  {
    path: /\/chat\/completions$/,
    tools: ({ tools }) => tools,
    isResult: ({ role }) => role === "tool",
    isOwn: ({ role }) => role === "assistant",
    turns: ({ messages }) => messages,
    reply(call, id, { stream, model }) {
      const asked =
        typeof call?.input === "string"
          ? { type: "custom", custom: { name: call.tool, input: call.input } }
          : { type: "function", function: { name: call?.tool, arguments: JSON.stringify(call?.input) } };
      const message = call
        ? { role: "assistant", content: null, tool_calls: [{ index: 0, id, ...asked }] }
        : { role: "assistant", content: "Done." };
      const finish_reason = call ? "tool_calls" : "stop";
      const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
      const body = (object, choice) => ({ id, created: 1, model, object, choices: [{ index: 0, ...choice }], usage });
      if (!stream) return body("chat.completion", { message, finish_reason });
      return [
        data(body("chat.completion.chunk", { delta: message, finish_reason: null })),
        data(body("chat.completion.chunk", { delta: {}, finish_reason })),
        "data: [DONE]\n\n",
      ].join("");
    },
  },
  {
    path: /:(streamG|g)enerateContent/,
    tools: ({ tools }) => tools,
    isResult: (part) => part.functionResponse,
    isOwn: (part) => part.functionCall,
    turns: ({ contents }) => contents.flatMap(({ parts }) => parts),
    reply(call, _id, _body, url) {
      const part = call ? { functionCall: { name: call.tool, args: call.input } } : { text: "Done." };
      const body = {
        candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }],
        usageMetadata: { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 },
      };
      return url.includes("stream") ? data(body) : body;
    },
  },
];

/**
 * A model on loopback that speaks OpenAI's two APIs and Gemini's. It asks for each of `calls` (`{ tool, input }`) in
 * turn, and then ends the turn. A call may be a function of `told`, which has, for each call so far, all that the model
 * was sent between that call and the next.
 */
export async function startOtherModel(calls, subagentCalls = []) {
  const model = { url: "", told: [], close: () => server.close().closeAllConnections() };
  const server = createServer(async (request, response) => {
    const api = APIS.find(({ path }) => path.test(request.url));
    if (!api || request.method !== "POST") return response.writeHead(404).end();
    const body = await json(request);
    const send = (call, id) => {
      const reply = api.reply(call, id, body, request.url);
      const type = typeof reply === "string" ? "text/event-stream" : "application/json";
      response.writeHead(200, { "content-type": type }).end(asText(reply));
    };
    // The client's own side questions, such as for a title, offer no tools.
    if (!api.tools(body)?.length) return send(undefined, "aside");

    const turns = api.turns(body);
    const step = turns.filter(api.isResult).length;
    const opening = JSON.stringify(step === 0 ? turns : turns.slice(0, turns.findIndex(api.isOwn)));
    if (opening.includes(SUBTASK)) return send(subagentCalls[step], `subagent_call_${step + 1}`);
    if (step > 0) model.told[step - 1] = JSON.stringify(turns.slice(turns.findLastIndex(api.isOwn) + 1));
    send(typeof calls[step] === "function" ? await calls[step](model.told) : calls[step], `call_${step + 1}`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  model.url = `http://127.0.0.1:${server.address().port}`;
  return model;
}
