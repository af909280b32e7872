export * from "./checkpoint.ts";
export * from "./cursor.ts";
export * from "./log-key.ts";
export * from "./proofs.ts";
export * from "./receipt.ts";
export * from "./tree.ts";
