// For some commands the text is not the effect: `git push origin fix` pushes whatever `fix` is by then. A held call
// therefore carries bindings, which name the effect. In each, `shown` is what the client read from the bound thing.
import * as z from "zod/mini";
import { countSchema, hashSchema } from "./fields.ts";

/** SHA-1 or SHA-256, as the repository has it. */
const objectIdSchema = z.string().check(z.regex(/^(?:[0-9a-f]{40}|[0-9a-f]{64})$/));
const flag = z.optional(z.literal(true));

const changesSchema = z.strictObject({
  /** The newest commit that the checkout takes the remote to have. With `null`, the whole history is new. */
  base: z.nullable(objectIdSchema),
  /** The push goes ahead only if the remote's ref is at this commit, or with `null` does not exist. */
  expected: z.optional(z.nullable(objectIdSchema)),
  /** Newest first. Each list may be shorter than its count. */
  commits: z.array(z.strictObject({ id: objectIdSchema, subject: z.string(), author: z.string() })),
  commitCount: countSchema,
  /** A binary file has no counts. The mandate hides a `hidden` one, so the diff leaves it out. */
  files: z.array(
    z.strictObject({
      path: z.string(),
      added: z.optional(countSchema),
      removed: z.optional(countSchema),
      hidden: flag,
    }),
  ),
  fileCount: countSchema,
  /** In git's unified form. */
  diff: z.string(),
  cut: flag,
});

const pushedRefSchema = z.strictObject({
  /** The full name on the remote, such as `refs/heads/main`. */
  ref: z.string(),
  /** `null` deletes the ref. For an annotated tag it is the tag's own id. */
  commit: z.nullable(objectIdSchema),
  force: flag,
  shown: z.optional(changesSchema),
});

export const bindingSchema = z.discriminatedUnion("kind", [
  z.strictObject({
    kind: z.literal("push"),
    /** The URL, without credentials. */
    remote: z.string(),
    refs: z.array(pushedRefSchema),
  }),
  z.strictObject({
    kind: z.literal("package"),
    name: z.string(),
    version: z.string(),
    /** Of the paths and contents of the package's files. */
    sha256: hashSchema,
    shown: z.optional(z.strictObject({ files: z.array(z.string()), fileCount: countSchema })),
  }),
  z.strictObject({
    kind: z.literal("file"),
    role: z.enum(["script", "attachment"]),
    path: z.string(),
    sha256: hashSchema,
    /** `text` is absent for a binary file, and for one that the mandate hides. */
    shown: z.optional(z.strictObject({ bytes: countSchema, text: z.optional(z.string()), cut: flag, hidden: flag })),
  }),
  /** The command needs a binding, and the client could not make one. An approval covers only its text. */
  z.strictObject({ kind: z.literal("unbound"), command: z.string(), why: z.string() }),
]);

export type Binding = z.infer<typeof bindingSchema>;
export type BindingOf<Kind extends Binding["kind"]> = Extract<Binding, { kind: Kind }>;
export type PushedRef = z.infer<typeof pushedRefSchema>;
export type Changes = z.infer<typeof changesSchema>;

/** What is bound, without what is shown of it. */
export function boundPart(binding: Binding): Binding {
  if (binding.kind === "unbound") return binding;
  if (binding.kind === "push") return { ...binding, refs: binding.refs.map(({ shown: _shown, ...ref }) => ref) };
  const { shown: _shown, ...bound } = binding;
  return bound;
}
