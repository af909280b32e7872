import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";
import oldest from "./oldest-browsers.json" with { type: "json" };

const outDir = fileURLToPath(new URL("../../dist/web", import.meta.url));

/** The service sends these copies as they are, so it never compresses while a decision waits. */
function precompress(): Plugin {
  return {
    name: "precompress",
    writeBundle(): void {
      const folder = join(outDir, "assets");
      for (const name of readdirSync(folder).filter((file) => /\.(js|css)$/.test(file))) {
        const file = join(folder, name);
        const bytes = readFileSync(file);
        writeFileSync(`${file}.gz`, gzipSync(bytes, { level: 9 }));
        writeFileSync(`${file}.br`, brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 10 } }));
      }
    },
  };
}

/** The worker needs a fixed name at the root. It imports only types, so it stays a classic script. */
function serviceWorker(): Plugin {
  return {
    name: "service-worker",
    apply: "build",
    buildStart(): void {
      this.emitFile({ type: "chunk", id: fileURLToPath(new URL("worker/sw.ts", import.meta.url)), fileName: "sw.js" });
    },
  };
}

export default defineConfig({
  plugins: [react(), serviceWorker(), precompress()],
  build: {
    modulePreload: { polyfill: false },
    target: [`chrome${oldest.chrome}`, `firefox${oldest.firefox}`, `safari${oldest.safari}`, `ios${oldest.safari_ios}`],
    outDir,
    emptyOutDir: true,
    // The content security policy takes fonts only as files.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 800,
  },
});
