import { once } from "node:events";
import { createServer, request as httpRequest, type IncomingMessage, type ServerResponse } from "node:http";
import { type AddressInfo, connect, type Socket } from "node:net";
import { text } from "node:stream/consumers";

export interface Passing {
  path: string;
  body: string;
  response: ServerResponse;
  /** Asks the real service, with this body or another. */
  forward(body?: string): Promise<{ status: number; body: string }>;
}

/** A reverse proxy on loopback that a test can make lie, fall silent or cut its connections. */
export class Middlebox {
  url = "";
  /** Every request so far, as `POST /v1/decisions`; a WebSocket is `UPGRADE /v1/stream`. */
  readonly seen: string[] = [];
  passesWebSockets = false;
  /** Takes over `POST /v1/decisions`. What it returns is sent as the body of a 200. */
  onDecision: ((passing: Passing) => Promise<string | undefined> | string | undefined) | undefined;
  private readonly target: URL;
  private readonly sockets = new Set<Socket>();
  private readonly server = createServer((request, response) => {
    this.pass(request, response).catch(() => response.headersSent || response.writeHead(502).end("Bad Gateway"));
  });

  private constructor(target: string) {
    this.target = new URL(target);
    this.server.on("connection", (socket) => this.sockets.add(socket.on("close", () => this.sockets.delete(socket))));
    this.server.on("upgrade", (request, socket) => this.upgrade(request, socket as Socket));
  }

  static async before(target: string): Promise<Middlebox> {
    const box = new Middlebox(target);
    await once(box.server.listen(0, "127.0.0.1"), "listening");
    box.url = `http://127.0.0.1:${(box.server.address() as AddressInfo).port}`;
    return box;
  }

  cut(): void {
    for (const socket of this.sockets) socket.destroy();
  }

  close(): void {
    this.server.close();
    this.cut();
  }

  private async pass(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method, url: path = "" } = request;
    const { "content-length": _, ...headers } = request.headers;
    const received = await text(request);
    this.seen.push(`${method} ${path}`);
    const forward = async (body = received): ReturnType<Passing["forward"]> => {
      const sent = httpRequest(new URL(path, this.target), { method, headers, agent: false }).end(body);
      response.on("close", () => sent.destroy());
      const [answer] = (await once(
        sent.on("error", () => {}),
        "response",
      )) as [IncomingMessage];
      return { status: answer.statusCode ?? 502, body: await text(answer) };
    };
    const takeOver = path === "/v1/decisions" ? this.onDecision : undefined;
    const { status, body } = takeOver
      ? { status: 200, body: await takeOver({ path, body: received, response, forward }) }
      : await forward();
    if (body !== undefined) response.writeHead(status, { "content-type": "application/json" }).end(body);
  }

  private upgrade({ url, headers }: IncomingMessage, socket: Socket): void {
    socket.on("error", () => {});
    if (!this.passesWebSockets) {
      socket.end("HTTP/1.1 400 Bad Request\r\n\r\n");
      return;
    }
    const onward = connect(Number(this.target.port), this.target.hostname).on("error", () => socket.destroy());
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    onward.write(`GET ${url} HTTP/1.1\r\n${lines.join("")}\r\n`);
    onward.once("data", () => this.seen.push(`UPGRADE ${url}`));
    socket.pipe(onward).pipe(socket);
    socket.on("close", () => onward.destroy());
  }
}
