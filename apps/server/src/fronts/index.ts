export { domainFront } from "./domain.ts";
export type { CloseFront, Front } from "./front.ts";
export { tailscaleFront } from "./tailscale.ts";
