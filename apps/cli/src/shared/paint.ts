import { styleText } from "node:util";

/** Colour for a terminal that shows it, and plain text for anything else. */
export function paint(style: Parameters<typeof styleText>[0], text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}
