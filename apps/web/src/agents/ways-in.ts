import type { Mandate } from "@sayso/mandate";
import { BUILTIN_SERVER, clientInstallLine, clientPackageUrl } from "@sayso/protocol";

export interface Snippet {
  label: string;
  text: string;
}

export interface WayIn {
  id: string;
  label: string;
  summary: string;
  snippets: Snippet[];
}

/** `sayso run`, unless the mandate allows tools and none of them is a coding agent's own. */
export function likeliestWay(mandate: Mandate | undefined): string {
  const allowing = mandate?.rules.filter(({ effect }) => effect === "allow") ?? [];
  const isForCoding = allowing.some(({ action, server }) => action !== undefined || server === BUILTIN_SERVER);
  if (allowing.length > 0 && !isForCoding) return "mcp";
  return mandate && !mandate.sandbox ? "hook" : "run";
}

/** The first folder that the mandate names by its full path. */
function folderOf(mandate: Mandate | undefined): string | undefined {
  const folders = mandate?.rules.flatMap(({ when = [] }) => when.flatMap(({ within = [] }) => within));
  return folders?.find((folder) => !/^[$~]/.test(folder));
}

/** What to paste for each way of putting an agent behind Sayso. */
export function waysIn(url: string, key: string, mandate: Mandate | undefined): WayIn[] {
  const folder = folderOf(mandate) ?? "/path/to/folder";
  const install = { label: "Install the client", text: clientInstallLine(url) };
  const variables = { label: "Set its environment", text: `export SAYSO_URL=${url}\nexport SAYSO_KEY=${key}` };
  const files = {
    command: "sayso-mcp",
    args: ["--name", "files", "--", "npx", "-y", "@modelcontextprotocol/server-filesystem", folder],
    env: { SAYSO_URL: url, SAYSO_KEY: key },
  };
  // The arguments read best on one line, as the command that they are.
  const configuration = JSON.stringify({ mcpServers: { files: { ...files, args: [] } } }, null, 2).replace(
    "[]",
    () => `[${files.args.map((word) => JSON.stringify(word)).join(", ")}]`,
  );
  return [
    {
      id: "run",
      label: "Run",
      summary:
        "For a coding agent that works on its own, on your machine or in CI. Its commands run in a sandbox, and you are asked only about what would leave it. The sandbox needs Linux, with bubblewrap, socat and ripgrep.",
      snippets: [
        install,
        variables,
        { label: "Run it in the project's folder", text: 'sayso run -- claude -p "Your task"' },
      ],
    },
    {
      id: "hook",
      label: "Hook",
      summary:
        "For a coding agent that you start yourself, with no sandbox. The first command asks for the agent's key, and the last reports any gap. It works with Claude Code, and with Codex, Gemini CLI and others through --client.",
      snippets: [
        install,
        { label: "Connect and install the hook", text: `sayso connect ${url}\nsayso hook install\nsayso doctor` },
      ],
    },
    {
      id: "mcp",
      label: "MCP",
      summary:
        "For any MCP client. The proxy starts the real server, whose command follows the “--”, and judges each of its tool calls.",
      snippets: [
        install,
        { label: "MCP client configuration", text: configuration },
        { label: "Or wrap your existing servers", text: `sayso connect ${url}\nsayso wrap` },
      ],
    },
    {
      id: "library",
      label: "Library",
      summary:
        "For your own TypeScript agent. The function runs only on a verified receipt. There are adapters for LangChain, the OpenAI Agents SDK, the Vercel AI SDK and the Claude Agent SDK.",
      snippets: [
        // As a file, since on npm 12 a dependency on a URL would stop every later install in the project.
        { label: "Install the client", text: `curl -fsSLO ${clientPackageUrl(url)}\nnpm install ./sayso-client.tgz` },
        variables,
        {
          label: "Guard a function",
          text: [
            'import { createSayso } from "sayso/client";',
            "",
            'const sayso = createSayso({ server: "shop" });',
            'const refund = sayso.guard("refund", issueRefund);',
            'await refund({ order: "A-1", amount: 40 });',
          ].join("\n"),
        },
      ],
    },
    {
      id: "python",
      label: "Python",
      summary:
        "For your own Python agent, with Node installed beside it. There are adapters for LangChain and the OpenAI Agents SDK.",
      snippets: [
        { label: "Install the package", text: `pip install --no-index --find-links ${url}/client/python.html sayso` },
        variables,
        {
          label: "Guard a function",
          text: 'from sayso import Sayso\n\nsayso = Sayso("shop")\n\n@sayso.guard\ndef refund(order: str, amount: int): ...',
        },
      ],
    },
    {
      id: "http",
      label: "HTTP",
      summary:
        "For any language. Post the same body again to keep waiting, act only on “allow”, and verify the receipt yourself.",
      snippets: [
        variables,
        {
          label: "Ask for a decision",
          text: [
            "nonce=$(openssl rand -hex 16)",
            'curl "$SAYSO_URL/v1/decisions" \\',
            '  -H "Authorization: Bearer $SAYSO_KEY" \\',
            '  -H "Content-Type: application/json" \\',
            `  -d '{"call": {"server": "shop", "tool": "refund", "arguments": {"amount": 40}}, "nonce": "'$nonce'", "waitSeconds": 25}'`,
          ].join("\n"),
        },
      ],
    },
  ];
}
