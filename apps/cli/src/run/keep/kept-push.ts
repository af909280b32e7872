// A push that was still waiting when its run ended. docs/formats.md describes the file.
import type { CallInput } from "@sayso/client";
import { effectsOf } from "@sayso/mandate/effects";
import { idSchema, jsonObjectSchema } from "@sayso/protocol";
import * as z from "zod/mini";

const COMMIT = "[0-9a-f]{40,64}";
const REF = "refs/(?!.*\\.\\.)[^\\s\\0]+";
const matching = (pattern: string): z.ZodMiniString => z.string().check(z.regex(new RegExp(`^(?:${pattern})$`)));

/** It has travelled through a job's artifacts, so it is only a claim. The approval decides what is pushed. */
export const keptPushSchema = z.object({
  v: z.literal(1),
  request: idSchema,
  call: z.object({
    tool: z.string(),
    arguments: jsonObjectSchema,
    cwd: z.string(),
    project: z.string(),
    client: z.optional(z.string()),
    sandbox: z.optional(z.boolean()),
  }),
  head: matching(`${REF}|${COMMIT}`),
  refs: z.record(matching(REF), matching(COMMIT)),
  remoteHeads: z.record(matching(REF), matching(REF)),
  /** Git's settings for the branches' upstreams. */
  upstreams: z.record(matching("branch\\.\\S+\\.(?:remote|merge)"), z.string()),
});

export type KeptPush = z.infer<typeof keptPushSchema>;

/** The pushes in a call's shell line whose words and folder are known. `cwd` is where each starts. */
export function pushesIn({
  server,
  tool,
  arguments: args,
  context,
  vouched,
}: CallInput): { argv: string[]; cwd: string; folder: string }[] {
  return effectsOf({ server, tool, arguments: args, context: { ...context, ...vouched } }).flatMap(
    ({ name, words, shellFolders: [cwd], folders: [folder] }) =>
      name === "git push" && cwd && folder && words.every(({ known }) => known)
        ? [{ argv: words.map(({ text }) => text), cwd, folder }]
        : [],
  );
}
