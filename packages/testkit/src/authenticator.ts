import {
  createPrivateKey,
  createPublicKey,
  generateKeyPairSync,
  type KeyObject,
  type KeyPairKeyObjectResult,
  randomBytes,
  sign,
} from "node:crypto";
import { type Assertion, type PasskeyAlgorithm, sha256 } from "@sayso/protocol";
import type { AuthenticationResponseJSON, RegistrationResponseJSON } from "@simplewebauthn/server";
import { isoCBOR } from "@simplewebauthn/server/helpers";

const USER_PRESENT = 0x01;
const USER_VERIFIED = 0x04;
const HAS_CREDENTIAL = 0x40;

/** Ways in which an authenticator or a browser can misbehave. */
export interface Quirks {
  userVerified?: boolean;
  crossOrigin?: boolean;
  rpId?: string;
  /** Rewrites the client data before it is signed. */
  clientData?(text: string): string;
}

function generate(algorithm: PasskeyAlgorithm): KeyPairKeyObjectResult {
  if (algorithm === "ES256") return generateKeyPairSync("ec", { namedCurve: "P-256" });
  return algorithm === "EdDSA" ? generateKeyPairSync("ed25519") : generateKeyPairSync("rsa", { modulusLength: 2048 });
}

function coseKey(algorithm: PasskeyAlgorithm, publicKey: KeyObject): Uint8Array {
  const jwk = publicKey.export({ format: "jwk" });
  const bytes = (text = ""): Uint8Array => new Uint8Array(Buffer.from(text, "base64url"));
  const labelled = {
    ES256: { 1: 2, 3: -7, "-1": 1, "-2": bytes(jwk.x), "-3": bytes(jwk.y) },
    EdDSA: { 1: 1, 3: -8, "-1": 6, "-2": bytes(jwk.x) },
    RS256: { 1: 3, 3: -257, "-1": bytes(jwk.n), "-2": bytes(jwk.e) },
  }[algorithm];
  return isoCBOR.encode(new Map(Object.entries(labelled).map(([label, value]) => [Number(label), value])));
}

function clientData(type: string, challenge: string, origin: string, quirks: Quirks): Buffer {
  const text = JSON.stringify({ type, challenge, origin, crossOrigin: quirks.crossOrigin ?? false });
  return Buffer.from(quirks.clientData?.(text) ?? text);
}

function authenticatorData(origin: string, quirks: Quirks, extraFlags = 0): Buffer {
  const flags = USER_PRESENT | (quirks.userVerified === false ? 0 : USER_VERIFIED) | extraFlags;
  return Buffer.concat([sha256(quirks.rpId ?? new URL(origin).hostname), Uint8Array.of(flags, 0, 0, 0, 0)]);
}

/** One passkey in software. Its signatures are real, and its counter stays 0, like a synced passkey's. */
export class SoftwareAuthenticator {
  readonly id: string;
  readonly algorithm: PasskeyAlgorithm;
  /** SubjectPublicKeyInfo in base64url, as statements hold it. */
  readonly publicKey: string;
  private readonly pair: KeyPairKeyObjectResult;

  /** `saved` brings back an earlier passkey, from what `exportPrivateKey` gave. */
  constructor(algorithm: PasskeyAlgorithm = "ES256", saved?: { id: string; privateKey: Buffer }) {
    const privateKey = saved && createPrivateKey({ key: saved.privateKey, format: "der", type: "pkcs8" });
    this.id = saved?.id ?? randomBytes(16).toString("base64url");
    this.algorithm = algorithm;
    this.pair = privateKey ? { privateKey, publicKey: createPublicKey(privateKey) } : generate(algorithm);
    this.publicKey = this.pair.publicKey.export({ format: "der", type: "spki" }).toString("base64url");
  }

  create(challenge: string, origin: string, quirks: Quirks = {}): RegistrationResponseJSON {
    const id = Buffer.from(this.id, "base64url");
    const authData = Buffer.concat([
      authenticatorData(origin, quirks, HAS_CREDENTIAL),
      Buffer.alloc(16),
      Uint8Array.of(0, id.length),
      id,
      coseKey(this.algorithm, this.pair.publicKey),
    ]);
    const attestation = new Map<string, string | Uint8Array | Map<string, string>>([
      ["fmt", "none"],
      ["attStmt", new Map()],
      ["authData", new Uint8Array(authData)],
    ]);
    return this.credential({
      clientDataJSON: clientData("webauthn.create", challenge, origin, quirks).toString("base64url"),
      attestationObject: Buffer.from(isoCBOR.encode(attestation)).toString("base64url"),
    });
  }

  get(challenge: string, origin: string, quirks: Quirks = {}): AuthenticationResponseJSON {
    const { credentialId: _, ...response } = this.assert(challenge, origin, quirks);
    return this.credential(response);
  }

  /** The same signature in the form that the log keeps. */
  assert(challenge: string, origin: string, quirks: Quirks = {}): Assertion {
    const client = clientData("webauthn.get", challenge, origin, quirks);
    const data = authenticatorData(origin, quirks);
    const digest = this.algorithm === "EdDSA" ? null : "sha256";
    return {
      credentialId: this.id,
      authenticatorData: data.toString("base64url"),
      clientDataJSON: client.toString("base64url"),
      signature: sign(digest, Buffer.concat([data, sha256(client)]), this.pair.privateKey).toString("base64url"),
    };
  }

  /** PKCS #8, for a browser's virtual authenticator. */
  exportPrivateKey(): Buffer {
    return this.pair.privateKey.export({ format: "der", type: "pkcs8" });
  }

  private credential<Response>(
    response: Response,
  ): Omit<AuthenticationResponseJSON, "response"> & { response: Response } {
    return { id: this.id, rawId: this.id, type: "public-key", clientExtensionResults: {}, response };
  }
}
