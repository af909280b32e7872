import type { Person } from "@sayso/protocol/api";
import { UserX } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api, useAction, useSession } from "../api/index.ts";
import { SignButton, SigningNotice, sameJson, useSigning } from "../signing/index.ts";
import { Button, ConfirmDialog, Dialog, DialogActions, Disclosure, Notice, toast } from "../ui/index.ts";
import { GrantFields } from "./GrantFields.tsx";
import { PasskeyList } from "./PasskeyList.tsx";

interface ManagePersonProps {
  person: Person;
  isLastAdmin: boolean;
  onClose(): void;
}

function RemovePerson({ person, onClose }: { person: Person; onClose(): void }): ReactNode {
  const isSelf = useSession().person.id === person.id;
  const remove = useAction(
    () => api.delete(`/v1/people/${person.id}`),
    () => toast(`${person.name} was removed.`),
  );
  return (
    <ConfirmDialog
      title={`Remove ${isSelf ? "yourself" : person.name}?`}
      confirmLabel="Remove"
      action={remove}
      onClose={onClose}
    >
      <p>
        Their sign-ins and notifications end at once, and their passkeys can sign nothing more. The log keeps what they
        signed.
      </p>
    </ConfirmDialog>
  );
}

export function ManagePerson({ person, isLastAdmin, onClose }: ManagePersonProps): ReactNode {
  const [grant, setGrant] = useState(person.grant);
  const [removing, setRemoving] = useState(false);
  const signing = useSigning(sameJson(grant, person.grant) ? null : { type: "role", personId: person.id, grant }, {
    matches: ({ content }) => content.personName === person.name,
    onSigned() {
      toast(`The access of ${person.name} has changed.`);
      onClose();
    },
  });
  if (removing) return <RemovePerson person={person} onClose={() => setRemoving(false)} />;
  return (
    <Dialog
      title={person.name}
      loses={!sameJson(grant, person.grant) && "The change of access has not been signed."}
      onClose={onClose}
    >
      {isLastAdmin ? (
        <Notice title="The only admin">
          Make someone else an admin before you change this role or remove this person.
        </Notice>
      ) : (
        <GrantFields grant={grant} onChange={setGrant} />
      )}
      <Disclosure summary={`Passkeys (${person.passkeys.length})`} open={isLastAdmin}>
        <PasskeyList person={person} />
      </Disclosure>
      <SigningNotice signing={signing} />
      {!isLastAdmin && (
        <DialogActions pinned>
          <Button variant="danger" icon={UserX} onClick={() => setRemoving(true)}>
            Remove
          </Button>
          <SignButton signing={signing}>Sign the change</SignButton>
        </DialogActions>
      )}
    </Dialog>
  );
}
