import "../entry/entry.css";
import { confirmationCode } from "@sayso/protocol";
import type { Link } from "@sayso/protocol/api";
import type { ReactNode } from "react";
import { api, useAction, useSession } from "../api/index.ts";
import { SignButton, SigningNotice, sameJson, useSigning } from "../signing/index.ts";
import { Button, DialogActions, ErrorNotice, Facts, toast, Visible } from "../ui/index.ts";
import { GrantSummary } from "./GrantSummary.tsx";

interface EndorseProps {
  link: Link;
  candidate: NonNullable<Link["candidate"]>;
  onDone(): void;
}

/** The code is computed here from the very key that gets signed, so a link that fell into other hands shows. */
export function Endorse({ link, candidate: { passkey, label }, onDone }: EndorseProps): ReactNode {
  const { person } = useSession();
  const isInvitation = link.kind === "invitation";
  const content = isInvitation
    ? { passkey, newPerson: { name: link.personName, grant: link.grant } }
    : { passkey: { ...passkey, personId: person.id } };
  const signing = useSigning(
    { type: "passkey", linkId: link.id },
    {
      matches: (statement) => sameJson(statement.content, content),
      onSigned() {
        toast(isInvitation ? `${link.personName} has joined.` : "The new passkey works now.");
        onDone();
      },
    },
  );
  const refuse = useAction(async () => {
    await api.delete(`/v1/links/${link.id}`);
    toast("Refused. That passkey will never work here.");
    onDone();
  });
  return (
    <>
      <p role="status">
        {isInvitation
          ? "A passkey was made with this invitation. Ask them, in person or on a call, for the code on their screen."
          : "A passkey was made with your link. Does the new device show this code?"}
      </p>
      <p className="confirmation-code">{confirmationCode(passkey)}</p>
      <Facts
        facts={{
          For: <Visible text={link.personName} />,
          Access: isInvitation && link.grant && <GrantSummary grant={link.grant} />,
          Device: <Visible text={label} />,
          Address: passkey.origin,
        }}
      />
      <SigningNotice signing={signing} />
      <ErrorNotice error={refuse.error} />
      <DialogActions>
        <Button busy={refuse.isPending} onClick={() => refuse.mutate()}>
          It differs
        </Button>
        <SignButton signing={signing}>The code matches</SignButton>
      </DialogActions>
    </>
  );
}
