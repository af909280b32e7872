import "./calls.css";
import type { Call, CallContext } from "@sayso/protocol";
import { Link2 } from "lucide-react";
import { memo, type ReactNode } from "react";
import { Disclosure, plural, Visible } from "../ui/index.ts";
import { Fields } from "./Fields.tsx";
import type { Mark } from "./layout.ts";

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
        <Fields value={context} />
      </Disclosure>
    </div>
  );
}

/** A call's arguments and context, whole. `toolName(call)` gives its heading. */
export const CallView = memo(function CallView({ call, marks }: { call: Call; marks?: Mark[] }): ReactNode {
  return (
    <div className="call">
      <Fields value={call.arguments} marks={marks} />
      {call.context && Object.keys(call.context).length > 0 && <Context context={call.context} />}
    </div>
  );
});
