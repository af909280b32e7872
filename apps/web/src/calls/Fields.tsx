import { canonicalJson, isJsonObject, type Json, type JsonObject } from "@sayso/protocol";
import type { ReactNode } from "react";
import { Visible } from "../ui/index.ts";
import { Diff, Patch } from "./Diff.tsx";
import { LongText } from "./LongText.tsx";
import { editIn, fitsFields, inReadingOrder, isCodeName, type Mark, needsQuotes } from "./layout.ts";
import { isPatch } from "./patches.ts";
import { prettyJson } from "./pretty-json.ts";

const LONGEST_INLINE = 160;
/** What fits next to its name on a phone. */
const LONGEST_BESIDE_NAME = 22;

interface At<Value> {
  value: Value;
  /** Dotted, as in a mandate's conditions. */
  path: string;
  marks: Mark[];
}

function Text({ value, path, marks }: At<string>): ReactNode {
  if (isPatch(value)) return <Patch text={value} />;
  const own = marks.filter(({ arg }) => arg === path);
  const isCode = isCodeName(path.split(".").at(-1) ?? "");
  if (value !== "" && (isCode || own.length > 0 || value.length > LONGEST_INLINE || value.includes("\n"))) {
    // A mark on the whole text would point at nothing.
    return (
      <LongText
        text={value}
        marks={own.filter(({ start, end }) => end - start < value.trim().length)}
        isCode={isCode}
      />
    );
  }
  return (
    <bdi
      className="call-value"
      data-long={value.length > LONGEST_BESIDE_NAME || undefined}
      data-quoted={needsQuotes(value) || undefined}
    >
      <Visible text={value} />
    </bdi>
  );
}

function Value({ value, ...at }: At<Json>): ReactNode {
  if (typeof value === "string") return <Text value={value} {...at} />;
  if (isJsonObject(value) && Object.keys(value).length > 0) return <Members value={value} {...at} />;
  if (Array.isArray(value) && value.length > 0) {
    return (
      <ol className="call-items">
        {value.map((item, index) => (
          <li key={index}>
            <Value value={item} path={at.path} marks={value.length === 1 ? at.marks : []} />
          </li>
        ))}
      </ol>
    );
  }
  const literal = canonicalJson(value);
  return literal.length > LONGEST_INLINE ? (
    <LongText text={literal} />
  ) : (
    <span className="call-value call-literal">{literal}</span>
  );
}

function Members({ value, path, marks }: At<JsonObject>): ReactNode {
  const edit = editIn(value);
  return (
    <dl className="call-fields">
      {inReadingOrder(value)
        .filter(([name]) => !edit?.names.includes(name))
        .map(([name, member]) => (
          <div key={name}>
            <dt className="call-name" data-quoted={needsQuotes(name) || undefined}>
              <Visible text={name} />
            </dt>
            <dd>
              <Value value={member} path={path ? `${path}.${name}` : name} marks={marks} />
            </dd>
          </div>
        ))}
      {edit && (
        <div>
          <dt className="call-name">{edit.names.join(" → ")}</dt>
          <dd>
            <Diff before={edit.before} after={edit.after} />
          </dd>
        </div>
      )}
    </dl>
  );
}

/** Arguments laid out for reading. Nothing is left out, and nothing is tidied. */
export function Fields({ value, marks = [] }: { value: JsonObject; marks?: Mark[] }): ReactNode {
  if (Object.keys(value).length === 0) return <p className="muted small">No arguments.</p>;
  return fitsFields(value) ? <Members value={value} path="" marks={marks} /> : <LongText text={prettyJson(value)} />;
}
