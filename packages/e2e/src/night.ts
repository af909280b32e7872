// A nightly job's calls, as the client sends them.
import type { Binding, Call, JsonObject, RunReport } from "@sayso/protocol";

export const NIGHT: RunReport = {
  client: "claude-code",
  task: "Fix the rounding bug in invoice totals, add a test, and push the fix.",
  repository: "https://git.example.com/acme/shop.git",
  branch: "main",
  job: { name: "Nightly fixes", url: "https://ci.example.com/acme/shop/runs/412" },
};

const DIFF = `diff --git a/src/total.js b/src/total.js
index 3b18e51..a1f09c2 100644
--- a/src/total.js
+++ b/src/total.js
@@ -1,3 +1,4 @@
 export function total(lines) {
-  return sum(lines.map(round));
+  // Round once, at the end.
+  return round(sum(lines));
 }
diff --git a/test/total.test.js b/test/total.test.js
new file mode 100644
index 0000000..77c1d2e
--- /dev/null
+++ b/test/total.test.js
@@ -0,0 +1 @@
+expect(total([0.5, 0.5])).toBe(1);
`;

export const CHANGES = {
  base: "9".repeat(40),
  commits: [
    { id: "4f2a9c1d".repeat(5), subject: "Test totals with half cents", author: "Nightly fixer" },
    { id: "b81e07aa".repeat(5), subject: "Round an invoice's total once", author: "Nightly fixer" },
  ],
  commitCount: 2,
  files: [
    { path: "src/total.js", added: 2, removed: 1 },
    { path: "test/total.test.js", added: 1, removed: 0 },
  ],
  fileCount: 2,
  diff: DIFF,
};

export function pushOf(ref: object = {}): Binding {
  const refs = [{ ref: "refs/heads/main", commit: "4f2a9c1d".repeat(5), shown: CHANGES, ...ref }];
  return { kind: "push", remote: "https://git.example.com/acme/shop.git", refs };
}

export function builtin(tool: string, values: JsonObject, context: Call["context"] = {}): Call {
  return { server: "builtin", tool, arguments: values, context: { cwd: "/builds/shop", ...context } };
}
