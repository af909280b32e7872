// The last step of a build, once the programs and the web app are in dist/.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { packClient } from "./package/client.js";
import { buildLibrary } from "./package/library.js";
import { noticesFor } from "./package/notices.js";
import { packWheel } from "./package/wheel.js";
import { root } from "./run.js";

await buildLibrary();
await packClient();
packWheel();
writeFileSync(
  join(root, "dist/THIRD-PARTY-NOTICES.txt"),
  noticesFor(["apps/cli", "apps/web"], ["better-sqlite3", "better-sqlite3-13"]),
);
