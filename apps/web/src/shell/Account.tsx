import { useMutation } from "@tanstack/react-query";
import { LogOut, ShieldCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import { signOut, useSession } from "../api/index.ts";
import { Avatar, Button, Dialog, ErrorNotice, List, ListRow } from "../ui/index.ts";
import type { Destination } from "./navigation.ts";

const ROLES = {
  admin: "Admin: signs mandates, answers requests and manages people.",
  approver: "Approver: answers the requests of assigned agents.",
  auditor: "Auditor: reads everything and changes nothing.",
};

export function Account({ destinations }: { destinations: Destination[] }): ReactNode {
  const { person } = useSession();
  const [path] = useLocation();
  const [openAt, setOpenAt] = useState<string | null>(null);
  const leave = useMutation({ mutationFn: signOut });
  if (openAt !== null && openAt !== path) setOpenAt(null);
  return (
    <>
      <button
        type="button"
        className="shell-account"
        aria-label={`Account: ${person.name}`}
        onClick={() => setOpenAt(path)}
      >
        <Avatar name={person.name} tone="neutral" />
        <span className="shell-person">{person.name}</span>
      </button>
      {openAt !== null && (
        <Dialog title={person.name} onClose={() => setOpenAt(null)}>
          <p className="muted">{ROLES[person.grant.role]}</p>
          <List>
            {destinations.map(({ href, label, icon: Icon }) => (
              <ListRow key={href} href={href} title={label} leading={<Icon size={20} aria-hidden />} />
            ))}
            <ListRow href="/verify" title="Verify a file" leading={<ShieldCheck size={20} aria-hidden />} />
          </List>
          <ErrorNotice error={leave.error} />
          <Button icon={LogOut} busy={leave.isPending} onClick={() => leave.mutate()}>
            Sign out
          </Button>
        </Dialog>
      )}
    </>
  );
}
