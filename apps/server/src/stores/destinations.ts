import type { Grant } from "@sayso/protocol";
import type { ChannelKind, Delivery } from "@sayso/protocol/api";

/** One row: the VAPID key pair, in base64url. Every push subscription is tied to it. */
export interface PushKeyRow {
  publicKey: string;
  privateKey: string;
}

/** Where notifications go: people's devices, and the channels that admins set. */
export interface Destination {
  id: string;
  kind: "push" | ChannelKind;
  label: string;
  /** The passkey that a device was signed in with. The device ends with it. */
  passkeyId: string | null;
  url: string;
  /** A subscription's `auth`, an ntfy token or a webhook's signing secret. */
  secret: string | null;
  /** A subscription's `p256dh`. */
  publicKey: string | null;
  createdAt: number;
  state: Delivery["state"];
  triedAt: number | null;
  problem: string | null;
}

export type NewDestination = Pick<Destination, "id" | "kind" | "label" | "url" | "createdAt"> & Partial<Destination>;

export interface DestinationStore {
  keepFirstPushKey(generate: () => PushKeyRow): void;
  readPushKey(): PushKeyRow;
  /** Every destination that may be sent to, with its person's present grant. A channel has none. */
  listeners(): { id: string; kind: Destination["kind"]; grant: Grant | null }[];
  find(id: string): Destination | undefined;
  listChannels(): Destination[];
  devicesAt(endpoint: string): Destination[];
  devicesOf(personId: string): Destination[];
  insert(row: NewDestination): Destination;
  saveDelivery(id: string, delivery: Pick<Destination, "state" | "problem" | "triedAt">): void;
  /** Erases a dead address and its secrets. The row stays, so that its owner sees what happened. */
  drop(destination: Destination): void;
  delete(id: string): void;
  /** Deletes the devices of passkeys and people that were removed. They have heard nothing since. */
  forgetEndedDevices(): void;
}
