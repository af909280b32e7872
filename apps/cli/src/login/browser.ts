import { spawn } from "node:child_process";

function opener(): string[] {
  if (process.env.SSH_CONNECTION) return [];
  if (process.platform === "darwin") return ["open"];
  if (process.platform === "win32") return ["rundll32", "url.dll,FileProtocolHandler"];
  return process.env.DISPLAY || process.env.WAYLAND_DISPLAY ? ["xdg-open"] : [];
}

/** Only a convenience, since the link is printed too. */
export function openInBrowser(link: URL): void {
  const [program, ...args] = opener();
  if (!program) return;
  spawn(program, [...args, link.href], { stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
}
