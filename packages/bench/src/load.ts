import { connect } from "node:net";
import { newNonce } from "@sayso/protocol";

const CONNECTIONS = 64;
const CALL = '{"server":"everything","tool":"echo","arguments":{"message":"hello"}}';

/**
 * Posts decisions on 64 connections until `isDone`, and gives the rate. Every answer must be an allow. It writes bare
 * sockets because a full HTTP client on a small machine is slower than an empty route, which would flatter the ratio.
 */
export async function decisionRate(
  { url, key }: { url: string; key: string },
  isDone: (count: number, seconds: number) => boolean,
): Promise<number> {
  const start = performance.now();
  const seconds = (): number => (performance.now() - start) / 1000;
  const head = `POST /v1/decisions HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer ${key}\r\ncontent-type: application/json\r\n`;
  let count = 0;
  const connection = (): Promise<void> =>
    new Promise((resolve, reject) => {
      const socket = connect(Number(new URL(url).port), "127.0.0.1")
        .setNoDelay()
        .setEncoding("latin1");
      let received = "";
      const ask = (): void => {
        const body = `{"call":${CALL},"nonce":"${newNonce()}"}`;
        received = "";
        if (isDone(count, seconds())) socket.end();
        else socket.write(`${head}content-length: ${body.length}\r\n\r\n${body}`);
      };
      socket.on("data", (chunk: string) => {
        received += chunk;
        if (!received.endsWith("}")) return;
        if (!received.includes('"decision":"allow"')) return void socket.destroy(new Error(received));
        count++;
        ask();
      });
      socket
        .on("connect", ask)
        .on("error", reject)
        .on("close", () => resolve());
    });
  await Promise.all(Array.from({ length: CONNECTIONS }, connection));
  return count / seconds();
}
