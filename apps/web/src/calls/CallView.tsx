import "./calls.css";
import { boundPart, type Call, type CallContext, type Json, type JsonObject } from "@sayso/protocol";
import { Link2 } from "lucide-react";
import { memo, type ReactNode } from "react";
import { Disclosure, plural, Visible } from "../ui/index.ts";
import { Bound } from "./Bound.tsx";
import { Fields } from "./Fields.tsx";
import { LongText } from "./LongText.tsx";
import { type Mark, TEXT_STEP } from "./layout.ts";
import { prettyJson } from "./pretty-json.ts";

const MOST_LINKS = 5;
const LONGEST_PATH = 500;

/** Cut only when absurdly long. The whole of it is in the disclosure. */
function Path({ path }: { path: string }): ReactNode {
  return (
    <code>
      <Visible text={path.length > LONGEST_PATH ? `${path.slice(0, LONGEST_PATH)}…` : path} />
    </code>
  );
}

function Context({ context }: { context: CallContext }): ReactNode {
  const links = Object.entries(context.links ?? {});
  const bindings = context.bindings?.map(boundPart);
  return (
    <div className="call-context">
      {links.slice(0, MOST_LINKS).map(([link, target]) => (
        <p key={link} data-tone="warn">
          <Link2 size={15} aria-hidden />
          <span>
            <Path path={link} /> really is <Path path={target} />
          </span>
        </p>
      ))}
      {links.length > MOST_LINKS && (
        <p data-tone="warn">And {plural(links.length - MOST_LINKS, "more link")}, below.</p>
      )}
      <Disclosure
        summary={
          context.cwd === undefined ? (
            "From the agent's machine"
          ) : (
            <>
              In <Path path={context.cwd} />
            </>
          )
        }
      >
        <Fields value={(bindings ? { ...context, bindings } : context) as JsonObject} />
      </Disclosure>
    </div>
  );
}

const Arguments = memo(function Arguments({ call, marks, without }: CallViewProps): ReactNode {
  const members = Object.entries(call.arguments).filter(([name]) => name !== without);
  return <Fields value={Object.fromEntries(members)} marks={marks} />;
});

const Bindings = memo(function Bindings({ call }: { call: Call }): ReactNode {
  const { bindings = [] } = call.context ?? {};
  // Far more than a client sends, and too much to lay out row by row.
  if (JSON.stringify(bindings).length > 3 * TEXT_STEP) return <LongText text={prettyJson(bindings as Json)} />;
  return bindings.map((binding, index) => <Bound key={index} binding={binding} />);
});

interface CallViewProps {
  call: Call;
  marks?: Mark[];
  /** An argument that is shown elsewhere. */
  without?: string;
  /** Goes between the arguments and what is bound. */
  children?: ReactNode;
  /** Goes after what is bound. */
  remarks?: ReactNode;
}

/** A call's arguments, bindings and context, whole. `toolName(call)` gives its heading. */
export function CallView({ call, marks, without, children, remarks }: CallViewProps): ReactNode {
  return (
    <div className="call">
      <Arguments call={call} marks={marks} without={without} />
      {children}
      <Bindings call={call} />
      {remarks}
      {call.context && Object.keys(call.context).length > 0 && <Context context={call.context} />}
    </div>
  );
}
