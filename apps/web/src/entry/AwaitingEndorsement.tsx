import type { EnrolmentPreview, Person } from "@sayso/protocol/api";
import { useMutation } from "@tanstack/react-query";
import { Hourglass } from "lucide-react";
import type { ReactNode } from "react";
import { signOut } from "../api/index.ts";
import { Button, ButtonLink, ErrorNotice, Visible } from "../ui/index.ts";
import { Welcome } from "./Welcome.tsx";

const CODE_KEY = "sayso.v1.confirmation-code";

/** The wait may outlast this tab. */
export function rememberCode(code: string): void {
  localStorage.setItem(CODE_KEY, code);
}

export function AwaitingEndorsement(): ReactNode {
  const code = localStorage.getItem(CODE_KEY);
  const leave = useMutation({ mutationFn: signOut });
  return (
    <Welcome
      icon={Hourglass}
      title="Waiting for confirmation"
      lead="Your passkey is made. It starts to work once it is confirmed on the device that made the link."
    >
      {code && (
        <div className="stack-sm">
          <p className="confirmation-code">{code}</p>
          <p className="muted small">That device must show this same code. This page moves on by itself.</p>
        </div>
      )}
      <ErrorNotice error={leave.error} />
      <Button variant="ghost" busy={leave.isPending} onClick={() => leave.mutate()}>
        Stop waiting
      </Button>
    </Welcome>
  );
}

interface StillSignedInProps {
  code: string;
  link: EnrolmentPreview;
  person: Person;
}

/** The passkey was made in a browser that is signed in, so the confirmation may be given right here. */
export function StillSignedIn({ code, link, person }: StillSignedInProps): ReactNode {
  const isInvitation = link.kind === "invitation";
  return (
    <Welcome
      icon={Hourglass}
      title="Waiting for confirmation"
      lead={`The passkey is made. It starts to work once ${isInvitation ? "an admin" : link.personName} has compared this code and confirmed it.`}
    >
      <p className="confirmation-code">{code}</p>
      <p className="muted small">
        This browser is still signed in as <Visible text={person.name} />. To use the new passkey here, sign out
        afterwards and sign in with it.
      </p>
      <ButtonLink href={isInvitation ? "/people" : "/settings"} variant="primary">
        Go to {isInvitation ? "People" : "Settings"}
      </ButtonLink>
    </Welcome>
  );
}
