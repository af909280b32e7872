import { Readable } from "node:stream";
import type { FastifyReply } from "fastify";
import { requireSameRights } from "../../core/access/actors.ts";
import type { AuditService } from "./service.ts";

export function asAttachment(reply: FastifyReply, fileName: string): FastifyReply {
  return reply.header("content-disposition", `attachment; filename="${fileName}"`);
}

/** Streams a file as fast as it is taken, and breaks it off if the reader's rights change on the way. */
export function streamFile(
  service: AuditService,
  reply: FastifyReply,
  file: { name: string; type: string; chunks: AsyncIterable<string> },
): FastifyReply {
  async function* whileAllowed(): AsyncGenerator<string> {
    for await (const chunk of file.chunks) {
      requireSameRights(service, reply.request.actor);
      yield chunk;
    }
  }
  return asAttachment(reply, file.name)
    .type(file.type)
    .send(Readable.from(whileAllowed(), { objectMode: false }));
}
