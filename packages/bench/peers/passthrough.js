// The peer proxy, with one in-process hook that lets every call through. Its arguments are those of a Node server.
import { AbstractHook, createStdioPassthroughProxy } from "@civic/passthrough-mcp-server";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

class AllowAll extends AbstractHook {
  get name() {
    return "allow-all";
  }

  async processCallToolRequest(request) {
    return { resultType: "continue", request };
  }
}

await createStdioPassthroughProxy({
  target: {
    transportType: "custom",
    transportFactory: () =>
      new StdioClientTransport({ command: process.execPath, args: process.argv.slice(2), stderr: "ignore" }),
  },
  hooks: [new AllowAll()],
});
process.stdin.on("end", () => process.exit());
