import fc from "fast-check";
import { expect, test } from "vitest";
import { LineReader } from "../../src/proxy/messages/lines.ts";
import { screen } from "../../src/proxy/messages/screen.ts";
import { Skimmer } from "../../src/proxy/messages/skimmer.ts";
import { readOptions } from "../../src/proxy/options.ts";
import { serverNameOfCommand } from "../../src/proxy/server-name.ts";

function read(bytes, cuts, limit = Number.POSITIVE_INFINITY) {
  const seen = [];
  const reader = new LineReader(limit, {
    line: (line) => seen.push(line.toString("latin1")),
    tooLong: (outline) => seen.push({ outline }),
  });
  const edges = [0, ...cuts.map((cut) => cut % (bytes.length + 1)).sort((a, b) => a - b), bytes.length];
  for (let at = 1; at < edges.length; at++) reader.push(bytes.subarray(edges[at - 1], edges[at]));
  reader.end();
  return seen;
}

test("any bytes, cut anywhere, give the same lines", () => {
  const bytes = fc
    .array(fc.oneof(fc.constantFrom(0x0a, 0x0d, 0xe2, 0x80, 0xa8), fc.nat(255)), { maxLength: 60 })
    .map(Buffer.from);
  fc.assert(
    fc.property(bytes, fc.array(fc.nat()), (input, cuts) => {
      const lines = input.toString("latin1").split("\n");
      expect(read(input, cuts)).toEqual(lines.at(-1) === "" ? lines.slice(0, -1) : lines);
    }),
    { numRuns: 1000 },
  );
});

test("a line past the limit gives up its id, and the next line is whole", () => {
  fc.assert(
    fc.property(fc.jsonValue(), fc.oneof(fc.string(), fc.nat()), fc.array(fc.nat()), (value, id, cuts) => {
      const input = Buffer.from(`${JSON.stringify({ params: { id: "decoy", value }, id })}\n{}\n`);
      expect(read(input, cuts, 10)).toEqual([{ outline: { params: {}, id } }, "{}"]);
    }),
    { numRuns: 500 },
  );
  expect(new Skimmer().add(Buffer.from('[{"id":1,"a":[[2]]},{"id":"]"}]')).outline()).toEqual([
    { id: 1, a: [] },
    { id: "]" },
  ]);
});

test("whatever passes the screen is one line, and no lenient reader finds a tool call that we did not", () => {
  const call = '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"a","arguments":{}}}';
  const ping = '{"jsonrpc":"2.0","id":1,"method":"ping","params":{"name":"a"}}';
  const insertions = [
    '"Method":"tools/call",',
    '"method":"tools/call",',
    '"\\u006dethod":"tools/call",',
    '"NAME":"b",',
    '"paramſ":{},',
  ];
  const insertion = fc.constantFrom(
    ...insertions,
    `"x":\r${call}\r,`,
    "\r",
    "\n",
    "[",
    "]",
    '"',
    "\\",
    "\0",
    "\ufeff",
    "1e999",
    " ",
  );
  const lenient = (object) =>
    Object.fromEntries(Object.entries(object ?? {}).map(([key, value]) => [key.toUpperCase(), value]));
  const edit = fc.tuple(fc.oneof(fc.constantFrom(1, 17, 24, 50, 56), fc.nat(90)), insertion);
  let passed = 0;
  fc.assert(
    fc.property(fc.constantFrom(call, ping, `[${ping}]`), fc.array(edit, { maxLength: 3 }), (start, edits) => {
      const screened = screen(
        Buffer.from(edits.reduce((text, [at, more]) => text.slice(0, at) + more + text.slice(at), start)),
      );
      if (!screened.bytes) return;
      passed++;
      expect(screened.bytes.toString().trimEnd()).not.toMatch(/[\r\n]/);
      const calls = [JSON.parse(screened.bytes)]
        .flat()
        .map(lenient)
        .filter(({ METHOD }) => METHOD === "tools/call");
      const ours = screened.value.method === "tools/call" ? [screened.value.params.name] : [];
      expect(calls.map(({ PARAMS }) => lenient(PARAMS).NAME)).toEqual(ours);
    }),
    { numRuns: 5000 },
  );
  expect(passed).toBeGreaterThan(1000);
});

test.each([
  ["npx -y @modelcontextprotocol/server-filesystem@2026.8.31 /srv", "filesystem"],
  ["cmd /c npx.cmd -y @playwright/mcp@latest", "playwright"],
  ["uvx --from git+https://example.com/x mcp-server-git --repository .", "git"],
  ["python3.12 -m mcp_server_time", "time"],
  ["docker run -i --rm -e TOKEN -v /a:/b ghcr.io/github/github-mcp-server:1", "github"],
  ["/usr/bin/node /opt/weather/dist/index.js", "weather"],
  ["C:\\Tools\\Notes.exe --stdio", "Notes"],
  ["env A=b ./payments", "payments"],
  ["node server.js", "server"],
  ["./builtin", "server"],
])("the server of `%s` is called %s", (command, name) => {
  expect(serverNameOfCommand(command.split(" "))).toBe(name);
});

test("a shell's line is looked into", () => {
  expect(serverNameOfCommand(["sh", "-c", "exec npx -y mcp-server-git ."])).toBe("git");
});

test("headers come from flags and the environment", () => {
  const args = [
    "--url",
    "https://Mcp.Example/mcp",
    "--header",
    "X-A:  b: c",
    "--header-env",
    "X-B=B",
    "--bearer-env",
    "T",
  ];
  const { name, server } = readOptions(args, { B: "b\r\n", T: "t", SAYSO_MCP_HEADERS: "X-C: c\r\n\r\nx-a: lost\n" });
  expect(name).toBe("mcp.example");
  expect(server.headers).toEqual({ "x-a": "b: c", "x-b": "b", "x-c": "c", authorization: "Bearer t" });
});

test.each([
  ["", "one server"],
  ["npx server", "Put --"],
  ["--url http://localhost:1 -- x", "one server"],
  ["--url localhost:1", "address looks like"],
  ["--name Builtin -- x", "kept"],
  ["--header a:b -- x", "need --url"],
  ["--url http://localhost:1 --header secret", "Name: value"],
  ["--url http://localhost:1 --header a:secret\nb:c", "character"],
  ["--url http://localhost:1 --bearer-env UNSET", "UNSET"],
  ["--url http://localhost:1 --bearer-env secret-1", "not set"],
  ["--url http://localhost:1 --bearer-env SAYSO_KEY", "never sent"],
  ["--listen 70000 -- x", "PORT"],
  ["--listen 0.0.0.0:1 -- x", "SAYSO_LISTEN_TOKEN"],
  ["--listen 1 --allow-host mcp.example -- x", "SAYSO_LISTEN_TOKEN"],
])("`%s` is refused with its cause, and no secret", (line, cause) => {
  const reading = () => readOptions(line.split(" ").filter(Boolean), { SAYSO_KEY: "secret" });
  expect(reading).toThrow(cause);
  expect(reading).not.toThrow("secret");
});
