import { createPrivateKey, createPublicKey, generateKeyPairSync, sign } from "node:crypto";
import { encodeBytes, randomBytes } from "@sayso/protocol";
import { type LogKey, logKeyOf, signCheckpoint, type TreeHead } from "@sayso/verify/log";
import type { LogStore } from "../../stores/log.ts";

export interface Signer {
  key: LogKey;
  sign(tree: TreeHead & { restoredAt?: number }): string;
}

/** From within a write job. The name is not the public URL, which may change while the log lasts. */
export function loadOrCreateSigner(store: LogStore): Signer {
  let stored = store.readKey();
  if (!stored) {
    const privateKey = generateKeyPairSync("ed25519").privateKey.export({ format: "der", type: "pkcs8" });
    stored = { name: `sayso/${encodeBytes(randomBytes(8), "hex")}`, privateKey };
    store.insertKey(stored);
  }
  const privateKey = createPrivateKey({ key: stored.privateKey, format: "der", type: "pkcs8" });
  const key = logKeyOf(stored.name, createPublicKey(privateKey).export({ format: "der", type: "spki" }).subarray(-32));
  return { key, sign: (tree) => signCheckpoint(tree, key, (data) => sign(null, data, privateKey)) };
}
