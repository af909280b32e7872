import { renderUnicodeCompact } from "uqr";

const WHITE_ON_BLACK = "\u001b[97;40m";
const PLAIN = "\u001b[0m";

/** The blocks are the code's light squares, so a terminal with a light theme must not choose their colour. */
function qrCode(text: string): string {
  const lines = renderUnicodeCompact(text, { border: 2 }).split("\n");
  return lines.map((line) => `  ${process.stdout.isTTY ? WHITE_ON_BLACK + line + PLAIN : line}`).join("\n");
}

export function greeting(publicUrl: string, setupLink: string | undefined): string {
  const forPhone = publicUrl.startsWith("https:");
  const parts = [`Sayso is running at ${publicUrl}`];
  if (setupLink) {
    const how = forPhone ? "Scan this code with your phone, or open the one-time link," : "Open this one-time link";
    parts.push(`${how} to create your passkey. Whoever opens it first becomes the owner.`);
  }
  if (forPhone) parts.push(qrCode(setupLink ?? publicUrl));
  if (setupLink) parts.push(`  ${setupLink}\n`);
  return parts.join("\n\n");
}
