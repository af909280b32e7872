import { isoTime } from "@sayso/protocol";
import type { Person } from "@sayso/protocol/api";
import { isoTimeOrNull } from "../../http/times.ts";
import type { PersonRow } from "../../stores/people.ts";
import type { CoreStores } from "../../stores/stores.ts";

export function personView(stores: CoreStores, { id, name, grant, createdAt, removedAt }: PersonRow): Person {
  const passkeys = stores.people.passkeysOf(id).map((passkey) => ({
    id: passkey.id,
    label: passkey.label,
    origin: passkey.origin,
    createdAt: isoTime(passkey.createdAt),
    lastUsedAt: isoTimeOrNull(passkey.lastUsedAt),
  }));
  return { id, name, grant, passkeys, createdAt: isoTime(createdAt), removedAt: isoTimeOrNull(removedAt) };
}
