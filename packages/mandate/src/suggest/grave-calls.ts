import { BUILTIN_SERVER, type Call } from "@sayso/protocol";
import { lineArgumentOf } from "./parts.ts";

const GRAVE_LINES =
  `git push origin main, git push origin HEAD:main, git push -u origin main, git push --force origin fix,
  git push origin +fix, git push --tags, git push origin refs/tags/v1, npm publish, pnpm publish, yarn publish,
  cargo publish, npm run deploy, npm run release, make deploy, make test deploy, mise run release, gh pr merge 1,
  gh release create v1, gh secret set A, gh workflow run a, gh api -X PUT repos/a/b/pulls/1/merge, docker push a,
  docker compose push, kubectl apply -f a, terraform apply, ssh a, sudo ls`.split(/,\s+/);

/** Grave lines, sent as this call was. A drafted rule is tried on each, in case a pattern opens more than it seems to. */
export function graveCallsLike(call: Call): Call[] {
  const arg = lineArgumentOf(call);
  if (arg === undefined) return [];
  const others = call.server === BUILTIN_SERVER ? {} : call.arguments;
  return GRAVE_LINES.map((line) => ({ ...call, arguments: { ...others, [arg]: line } }));
}
