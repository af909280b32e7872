// Fastify with one route that does nothing. It prints its address.
import fastify from "fastify";

const app = fastify().post("/v1/decisions", () => ({ decision: "allow" }));
console.log(await app.listen({ host: "127.0.0.1", port: 0 }));
