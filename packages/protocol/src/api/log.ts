import * as z from "zod/mini";

const treeSize = z.coerce.number().check(z.int(), z.gte(1));

/** `GET /v1/consistency`: proves that the tree of size `to` extends the tree of size `from`. */
export const consistencyQuerySchema = z.object({ from: treeSize, to: treeSize });
export const consistencySchema = z.object({ proof: z.array(z.string()) });
