import "./bound.css";
import type { Binding, BindingOf } from "@sayso/protocol";
import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { Fold, Notice, plural, Visible } from "../ui/index.ts";
import { LongText } from "./LongText.tsx";
import { Push } from "./Push.tsx";

/** A file up to this size is open from the start. */
const LONGEST_OPEN_FILE = 4000;

function Name({ text }: { text: string }): ReactNode {
  return (
    <code className="bound-name">
      <Visible text={text} />
    </code>
  );
}

function Hash({ sha256 }: { sha256: string }): ReactNode {
  return (
    <p className="muted small">
      SHA-256 <code title={sha256}>{sha256.slice(0, 16)}…</code>
    </p>
  );
}

function Package({ binding: { name, version, sha256, shown } }: { binding: BindingOf<"package"> }): ReactNode {
  return (
    <>
      <h3>
        Publish <Name text={`${name}@${version}`} />
      </h3>
      {shown && (
        <Fold summary={plural(shown.fileCount, "file")} open={shown.files.length <= 10}>
          <pre className="code-block">
            {shown.files.map((path, index) => (
              <div key={index}>
                <Visible text={path} />
              </div>
            ))}
          </pre>
          {shown.fileCount > shown.files.length && (
            <p className="bound-missing">Not listed: {plural(shown.fileCount - shown.files.length, "more file")}.</p>
          )}
        </Fold>
      )}
      <Hash sha256={sha256} />
    </>
  );
}

function File({ binding: { role, path, sha256, shown } }: { binding: BindingOf<"file"> }): ReactNode {
  return (
    <>
      <h3>
        {role === "script" ? "Run the script" : "Use the file"} <Name text={path} />
      </h3>
      {shown?.text === undefined ? (
        <p className="bound-missing">
          {shown?.hidden
            ? "The mandate hides this file, so it is not shown."
            : `It is not shown as text.${shown ? ` It has ${plural(shown.bytes, "byte")}.` : ""}`}
        </p>
      ) : (
        <Fold summary={`Its text, ${plural(shown.bytes, "byte")}`} open={shown.text.length <= LONGEST_OPEN_FILE}>
          <LongText text={shown.text} isCode />
        </Fold>
      )}
      {shown?.cut && (
        <Notice tone="warn" title="The text is cut">
          The file holds more than is shown here.
        </Notice>
      )}
      <Hash sha256={sha256} />
    </>
  );
}

/** What the client read from the machine itself. It is hashed with the call, and checked again before the call runs. */
export function Bound({ binding }: { binding: Binding }): ReactNode {
  if (binding.kind === "unbound") {
    return (
      <Notice tone="warn" title="Only the command's text is bound">
        What{" "}
        <code>
          <Visible text={binding.command} />
        </code>{" "}
        acts on can change before it runs. <Visible text={binding.why} />
      </Notice>
    );
  }
  return (
    <section className="bound" aria-label="Bound to the approval">
      <p className="bound-label">
        <Lock size={14} aria-hidden />
        <span>
          <strong>Bound.</strong> If this changes, you are asked again.
        </span>
      </p>
      <div className="bound-body">
        {binding.kind === "push" && <Push binding={binding} />}
        {binding.kind === "package" && <Package binding={binding} />}
        {binding.kind === "file" && <File binding={binding} />}
      </div>
    </section>
  );
}
