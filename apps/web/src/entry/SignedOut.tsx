import { Terminal } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Notice } from "../ui/index.ts";
import { AddressCheck } from "./AddressCheck.tsx";
import { AwaitingEndorsement } from "./AwaitingEndorsement.tsx";
import { SignIn } from "./SignIn.tsx";
import { Welcome } from "./Welcome.tsx";

function NotSetUp(): ReactNode {
  return (
    <Welcome
      icon={Terminal}
      title="Sayso is running"
      lead="Nobody has set it up yet. Open the one-time link that it printed when it started."
    >
      <p className="muted small">
        The link contains <code>/enrol#</code>. Under Docker, <code>docker compose logs</code> shows it.
      </p>
    </Welcome>
  );
}

export default function SignedOut({ awaitingEndorsement }: { awaitingEndorsement: boolean }): ReactNode {
  const [wasWaiting, setWasWaiting] = useState(false);
  if (awaitingEndorsement && !wasWaiting) setWasWaiting(true);
  if (awaitingEndorsement) return <AwaitingEndorsement />;
  const notice = wasWaiting && (
    <Notice tone="warn" title="The new passkey was not confirmed">
      It was refused, or its link ran out of time. Ask for a new link.
    </Notice>
  );
  return <AddressCheck>{({ fingerprint }) => (fingerprint ? <SignIn notice={notice} /> : <NotSetUp />)}</AddressCheck>;
}
