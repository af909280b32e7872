import { Readable } from "node:stream";
import { SaysoError } from "@sayso/protocol";
import type { FastifyReply } from "fastify";
import { signedInAs } from "../../core/access/sign-ins.ts";
import type { AuditService } from "./service.ts";

export function asAttachment(reply: FastifyReply, fileName: string): FastifyReply {
  return reply.header("content-disposition", `attachment; filename="${fileName}"`);
}

/** Streams a file as fast as it is taken, and breaks it off if the person's rights change on the way. */
export function streamFile(
  service: AuditService,
  reply: FastifyReply,
  file: { name: string; type: string; chunks: AsyncIterable<string> },
): FastifyReply {
  const { tokenHash, grant } = reply.request.person;
  async function* whileAllowed(): AsyncGenerator<string> {
    for await (const chunk of file.chunks) {
      if (JSON.stringify(signedInAs(service, tokenHash).grant) !== JSON.stringify(grant)) {
        throw new SaysoError("forbidden", "Your role has changed.");
      }
      yield chunk;
    }
  }
  return asAttachment(reply, file.name)
    .type(file.type)
    .send(Readable.from(whileAllowed(), { objectMode: false }));
}
