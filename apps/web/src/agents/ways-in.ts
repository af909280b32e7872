import { clientInstallLine, clientPackageUrl } from "@sayso/protocol";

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

/** What to paste for each way of putting an agent behind Sayso. */
export function waysIn(url: string, key: string, folder: string): WayIn[] {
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
      id: "claude-code",
      label: "Claude Code",
      summary:
        "One hook covers Bash, edits and MCP tools. The first command asks for the agent's key, and the last reports any gap.",
      snippets: [
        install,
        { label: "Connect and install the hook", text: `sayso connect ${url}\nsayso hook install\nsayso doctor` },
      ],
    },
    {
      id: "ci",
      label: "CI",
      summary:
        "For Claude Code with nobody at the terminal. The hook judges each tool call. Keep the key among the job's secrets.",
      snippets: [
        install,
        variables,
        {
          label: "Run the job",
          text: 'sayso hook install\nclaude -p "Your task"',
        },
      ],
    },
    {
      id: "library",
      label: "Library",
      summary:
        "For your own TypeScript agent. The function runs only on a verified receipt. LangChain middleware is in sayso/langchain.",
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
