import { createDecipheriv, createECDH, createPublicKey, hkdfSync, randomBytes, verify } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import type { DeviceInput, PushMessage } from "@sayso/protocol/api";
import { type Network, post } from "../src/index.ts";

export const PUSH_SERVICE = "https://push.example";

export interface Received {
  path: string;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

/** A loopback HTTP server that keeps what it is sent. */
export class Receiver {
  readonly received: Received[] = [];
  /** How to answer at a path, in place of 201. */
  readonly answers = new Map<string, (response: ServerResponse) => void>();
  connections = 0;
  private readonly server: Server = createServer(async (request, response) => {
    const path = request.url ?? "";
    this.received.push({ path, headers: request.headers, body: await buffer(request) });
    (this.answers.get(path) ?? (() => response.writeHead(201).end()))(response);
  }).on("connection", () => this.connections++);

  static async start(): Promise<Receiver> {
    const receiver = new Receiver();
    await once(receiver.server.listen(0, "127.0.0.1"), "listening");
    return receiver;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  /** A network on which this receiver is the push service, and nothing else exists. */
  readonly network: Network = async (outgoing, signal) => {
    const { origin, pathname } = outgoing.url;
    if (origin === this.url) return post(outgoing, signal);
    if (origin !== PUSH_SERVICE) throw new Error("There is no such host on this network.");
    return post({ ...outgoing, url: new URL(pathname, this.url), reach: "private" }, signal);
  };

  at(path: string): Received[] {
    return this.received.filter((request) => request.path === path);
  }

  async stop(): Promise<void> {
    this.server.close().closeAllConnections();
    await once(this.server, "close");
  }
}

/** A browser's side of Web Push, written from RFC 8291 and RFC 8292 with none of the sender's code. */
export class PushSubscriber {
  readonly path = `/${randomBytes(16).toString("hex")}`;
  private readonly ecdh = createECDH("prime256v1");
  private readonly publicKey = this.ecdh.generateKeys();
  private readonly auth = randomBytes(16);
  private readonly receiver: Receiver;
  private readonly vapidKey: string;

  constructor(receiver: Receiver, vapidKey: string) {
    this.receiver = receiver;
    this.vapidKey = vapidKey;
  }

  get subscription(): Pick<DeviceInput, "endpoint" | "keys"> {
    const keys = { p256dh: this.publicKey.toString("base64url"), auth: this.auth.toString("base64url") };
    return { endpoint: PUSH_SERVICE + this.path, keys };
  }

  /** Every push so far, after checking its sender and decrypting it. */
  get messages(): PushMessage[] {
    return this.receiver.at(this.path).map((push) => {
      this.checkSender(push);
      return JSON.parse(this.decrypt(push.body));
    });
  }

  private checkSender({ headers }: Received): void {
    const [, signed = "", signature = "", sent] =
      /^vapid t=(\S+)\.(\S+), k=(\S+)$/.exec(headers.authorization ?? "") ?? [];
    const point = Buffer.from(this.vapidKey, "base64url");
    const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((half) => half.toString("base64url"));
    const key = createPublicKey({ format: "jwk", key: { kty: "EC", crv: "P-256", x, y } });
    const isSigned = verify(
      "sha256",
      Buffer.from(signed),
      { key, dsaEncoding: "ieee-p1363" },
      Buffer.from(signature, "base64url"),
    );
    if (!isSigned || sent !== this.vapidKey) throw new Error("The push is not signed with the subscription's key.");
    const { aud, exp, sub } = JSON.parse(Buffer.from(signed.split(".")[1] ?? "", "base64url").toString());
    const secondsLeft = exp - Date.now() / 1000;
    if (aud !== PUSH_SERVICE || secondsLeft <= 0 || secondsLeft > 86_400)
      throw new Error("The token is not valid here.");
    if (!sub.startsWith("https://") || /localhost|\.local\b/.test(sub)) throw new Error("Apple refuses this subject.");
    if (headers["content-encoding"] !== "aes128gcm" || !headers.ttl) throw new Error("A required header is missing.");
  }

  private decrypt(body: Buffer): string {
    const derive = (secret: Buffer, salt: Buffer, info: Buffer | string, length: number): Buffer =>
      Buffer.from(hkdfSync("sha256", secret, salt, info, length));
    const salt = body.subarray(0, 16);
    const senderKey = body.subarray(21, 86);
    const info = Buffer.concat([Buffer.from("WebPush: info\0"), this.publicKey, senderKey]);
    const secret = derive(this.ecdh.computeSecret(senderKey), this.auth, info, 32);
    const key = derive(secret, salt, "Content-Encoding: aes128gcm\0", 16);
    const decipher = createDecipheriv("aes-128-gcm", key, derive(secret, salt, "Content-Encoding: nonce\0", 12));
    decipher.setAuthTag(body.subarray(-16));
    const padded = Buffer.concat([decipher.update(body.subarray(86, -16)), decipher.final()]);
    return padded.subarray(0, padded.lastIndexOf(2)).toString();
  }
}
