import "../settings/settings.css";
import type { Page as PageOf, Person } from "@sayso/protocol/api";
import { UserPlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useApi, useIsAdmin, useSession } from "../api/index.ts";
import { Avatar, Badge, Button, Card, List, ListRow, Loaded, Page, plural, Visible } from "../ui/index.ts";
import { GrantSummary } from "./GrantSummary.tsx";
import { Invite } from "./Invite.tsx";
import { ManagePerson } from "./ManagePerson.tsx";
import { OpenLinks } from "./OpenLinks.tsx";

function Team({ people }: { people: Person[] }): ReactNode {
  const self = useSession().person;
  const isAdmin = useIsAdmin();
  const [managedId, setManagedId] = useState<string | null>(null);
  const managed = isAdmin && people.find(({ id }) => id === managedId);
  const admins = people.filter(({ grant }) => grant.role === "admin");
  return (
    <>
      <List label="People">
        {people.map(({ id, name, grant, passkeys }) => (
          <ListRow
            key={id}
            leading={<Avatar name={name} tone={grant.role === "admin" ? "accent" : "neutral"} />}
            title={
              <>
                <Visible text={name} /> {id === self.id && <Badge>You</Badge>}
              </>
            }
            detail={
              <>
                <GrantSummary grant={grant} /> · {plural(passkeys.length, "passkey")}
              </>
            }
            trailing={
              isAdmin && (
                <Button size="small" aria-label={`Manage ${name}`} onClick={() => setManagedId(id)}>
                  Manage
                </Button>
              )
            }
          />
        ))}
      </List>
      {managed && (
        <ManagePerson
          person={managed}
          isLastAdmin={admins.length === 1 && admins[0] === managed}
          onClose={() => setManagedId(null)}
        />
      )}
    </>
  );
}

export default function People(): ReactNode {
  const isAdmin = useIsAdmin();
  const people = useApi<PageOf<Person>>("people", "/v1/people");
  const [inviting, setInviting] = useState(false);
  const invite = (
    <Button variant="primary" icon={UserPlus} onClick={() => setInviting(true)}>
      Invite
    </Button>
  );
  return (
    <Page
      title="People"
      description="Who can sign, answer and read. A rule can ask for several of them to approve one call."
      actions={isAdmin && invite}
    >
      <Card>
        <Loaded query={people}>{({ items }) => <Team people={items} />}</Loaded>
        {isAdmin && <OpenLinks kind="invitation" />}
      </Card>
      {inviting && <Invite onClose={() => setInviting(false)} />}
    </Page>
  );
}
