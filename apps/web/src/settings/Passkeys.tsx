import { QrCode } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useSession } from "../api/index.ts";
import { OpenLinks } from "../people/OpenLinks.tsx";
import { PasskeyList } from "../people/PasskeyList.tsx";
import { Button, Card, Notice } from "../ui/index.ts";
import { AddDevice } from "./AddDevice.tsx";

export function Passkeys(): ReactNode {
  const { person } = useSession();
  const [adding, setAdding] = useState(false);
  return (
    <Card
      title="Passkeys"
      description="Each of these can sign in and sign as you."
      actions={
        <Button size="small" icon={QrCode} onClick={() => setAdding(true)}>
          Add a phone
        </Button>
      }
    >
      {person.passkeys.length === 1 && (
        <Notice tone="warn" title="You have only one passkey">
          If you lose it, you are locked out. Add a phone or another device. Until then, this one cannot be removed.
        </Notice>
      )}
      <PasskeyList person={person} />
      {adding ? <AddDevice onClose={() => setAdding(false)} /> : <OpenLinks kind="device" />}
    </Card>
  );
}
