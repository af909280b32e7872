import { once } from "node:events";
import { PUSH_SERVICE, type Receiver } from "@sayso/server/testing";
import { WebSocketServer } from "ws";

/** Firefox's push service on loopback. It hands the browser whatever the receiver is sent, still encrypted. */
export async function startPushService(receiver: Receiver): Promise<{ url: string; stop(): void }> {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  server.on("connection", (socket) => {
    const send = (message: object) => socket.send(JSON.stringify(message));
    socket.on("message", (data) => {
      const { messageType, channelID } = JSON.parse(String(data));
      const path = `/${channelID}`;
      if (messageType === "hello") send({ messageType, status: 200, uaid: "0".repeat(32), use_webpush: true });
      if (messageType === "unregister") send({ messageType, status: 200, channelID });
      if (messageType !== "register") return;
      send({ messageType, status: 200, channelID, pushEndpoint: PUSH_SERVICE + path });
      receiver.answers.set(path, (response) => {
        const pushes = receiver.at(path);
        const { headers, body } = pushes.at(-1);
        send({
          messageType: "notification",
          channelID,
          version: String(pushes.length),
          data: body.toString("base64url"),
          headers: { encoding: headers["content-encoding"] },
        });
        response.writeHead(201).end();
      });
    });
  });
  await once(server, "listening");
  return { url: `ws://127.0.0.1:${server.address().port}`, stop: () => server.close() };
}
