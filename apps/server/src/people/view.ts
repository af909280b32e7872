import { isoTime } from "@sayso/protocol";
import type { Person } from "@sayso/protocol/api";
import { isoTimeOrNull } from "../http/times.ts";
import type { Database } from "../storage/database.ts";
import { passkeysOf } from "./store.ts";
import type { PersonRow } from "./tables.ts";

export function personView(db: Database, { id, name, grant, createdAt }: PersonRow): Person {
  const passkeys = passkeysOf(db, id).map((passkey) => ({
    id: passkey.id,
    label: passkey.label,
    origin: passkey.origin,
    createdAt: isoTime(passkey.createdAt),
    lastUsedAt: isoTimeOrNull(passkey.lastUsedAt),
  }));
  return { id, name, grant, passkeys, createdAt: isoTime(createdAt) };
}
