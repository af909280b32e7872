export type SignatureCheck = (data: Uint8Array, signature: Uint8Array) => Promise<boolean>;
