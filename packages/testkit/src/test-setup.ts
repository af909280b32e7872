import fc from "fast-check";
import { afterAll } from "vitest";
import { removeScratchFolders } from "./scratch.ts";

fc.configureGlobal({ seed: 20261225 });

afterAll(removeScratchFolders);
