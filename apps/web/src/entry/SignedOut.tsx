import { Terminal } from "lucide-react";
import type { ReactNode } from "react";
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
  if (awaitingEndorsement) return <AwaitingEndorsement />;
  return <AddressCheck>{({ fingerprint }) => (fingerprint ? <SignIn /> : <NotSetUp />)}</AddressCheck>;
}
