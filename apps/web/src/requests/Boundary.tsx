import { toolOf } from "@sayso/mandate/tools";
import { BUILTIN_SERVER, type Call, CONNECT_TOOL, OUTSIDE_TOOL } from "@sayso/protocol";
import { Box, DoorOpen, Globe } from "lucide-react";
import type { ReactNode } from "react";
import { Notice, Visible } from "../ui/index.ts";

const UNCONTAINED = "with the files, credentials and network of the agent's machine";

interface BoundaryProps {
  call: Call;
  /** The service's verdict on the call that the agent sent. It says nothing of an edit. */
  outside: string[] | null;
}

/** These arguments speak to Claude Code's own sandbox, which `sayso run` replaces. */
function asksToLeave({ arguments: args }: Call): boolean {
  return args.dangerouslyDisableSandbox === true || args.allowed_domains !== undefined;
}

/** What approving means for the sandbox of `sayso run`. */
export function Boundary({ call, outside }: BoundaryProps): ReactNode {
  const { server, tool, context } = call;
  const line = call.arguments[toolOf(call)?.command ?? ""];
  if (server !== BUILTIN_SERVER) return null;
  if (tool === CONNECT_TOOL) {
    return (
      <Notice tone="warn" icon={Globe} title="This host is not on the sandbox's list">
        Once approved, the command that asks can send it anything that the sandbox can read.
      </Notice>
    );
  }
  if (tool === OUTSIDE_TOOL || (outside?.length === 1 && outside[0] === line)) {
    return (
      <Notice tone="warn" icon={DoorOpen} title="This command leaves the sandbox">
        It runs {UNCONTAINED}.
      </Notice>
    );
  }
  if (!context?.sandbox) return null;
  if (outside === null) {
    return (
      <Notice tone="warn" icon={DoorOpen} title="Part of this may leave the sandbox">
        A command that needs the outside, such as a push, runs {UNCONTAINED}.
      </Notice>
    );
  }
  if (outside.length === 0) {
    return (
      <p className="request-inside">
        <Box size={16} aria-hidden />
        {asksToLeave(call)
          ? "It stays in Sayso's sandbox. The agent asked to leave its own, which is not in use in this run."
          : "It stays in the sandbox."}
      </p>
    );
  }
  return (
    <Notice tone="warn" icon={DoorOpen} title="Part of this leaves the sandbox">
      <ul className="plain-list request-outside">
        {outside.map((command, index) => (
          <li key={index}>
            <code>
              <Visible text={command} multiline />
            </code>
          </li>
        ))}
      </ul>
      That part runs {UNCONTAINED}.
    </Notice>
  );
}
