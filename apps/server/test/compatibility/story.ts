// The fixtures hold these, so they may be added to but never changed.

export const MANDATE = {
  name: "Support",
  rules: [
    { id: "read", effect: "allow", server: "files", tool: "read_*", when: [{ arg: "path", within: ["/srv"] }] },
    { id: "secrets", effect: "deny", tool: "*", when: [{ arg: "$paths", glob: ["**/.env"] }] },
    {
      id: "tests",
      effect: "allow",
      server: "builtin",
      tool: "Bash",
      when: [{ arg: "command", shell: ["npm test *"] }],
    },
    { id: "refunds", effect: "allow", tool: "refund", limit: { per: "24h", sum: { arg: "amount", max: 100 } } },
    { id: "deploys", effect: "hold", tool: "deploy", approvals: 2 },
  ],
};

const bash = (command) => ({ server: "builtin", tool: "Bash", arguments: { command }, context: { cwd: "/srv" } });

export const CALLS = {
  read: { server: "files", tool: "read_file", arguments: { path: "/srv/a.txt" } },
  secret: { server: "files", tool: "read_file", arguments: { path: "/srv/.env" } },
  write: { server: "files", tool: "write_file", arguments: { path: "/srv/a.txt", content: "hi" } },
  remove: { server: "files", tool: "remove_file", arguments: { path: "/srv/a.txt" } },
  test: bash("npm test -- --run"),
  chain: bash("npm test && npm publish"),
  refund: { server: "shop", tool: "refund", arguments: { amount: 60.5 } },
  deploy: { server: "ci", tool: "deploy", arguments: { to: "production" } },
};
