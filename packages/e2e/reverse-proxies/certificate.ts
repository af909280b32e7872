import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { generate } from "selfsigned";
import { removeScratchFolders, scratchFolder } from "../../testkit/src/scratch.ts";

/** Node reads its trusted certificates when it starts, so this runs before the tests' processes do. */
export default async function makeCertificate() {
  const folder = scratchFolder();
  const { private: key, cert } = await generate([{ name: "commonName", value: "localhost" }], {
    keyType: "ec",
    algorithm: "sha256",
    extensions: [
      { name: "basicConstraints", cA: true },
      { name: "subjectAltName", altNames: [{ type: 2, value: "localhost" }] },
    ],
  });
  writeFileSync(join(folder, "privkey.pem"), key);
  writeFileSync(join(folder, "fullchain.pem"), cert);
  process.env.NODE_EXTRA_CA_CERTS = join(folder, "fullchain.pem");
  return removeScratchFolders;
}
