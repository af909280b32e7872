import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { removeScratchFolders, scratchFolder } from "../../testkit/src/scratch.ts";
import { makeCertificate } from "../src/certificate.ts";

/** Node reads its trusted certificates when it starts, so this runs before the tests' processes do. */
export default async function trustCertificate() {
  const folder = scratchFolder();
  const { key, cert, authority } = await makeCertificate("localhost");
  writeFileSync(join(folder, "privkey.pem"), key);
  writeFileSync(join(folder, "fullchain.pem"), cert);
  writeFileSync(join(folder, "authority.pem"), authority);
  process.env.NODE_EXTRA_CA_CERTS = join(folder, "authority.pem");
  return removeScratchFolders;
}
