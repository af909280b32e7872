import readQrCode from "jsqr";

const SCALE = 4;

/** Reads the QR code in a terminal's output as a camera would, where each character is two squares high. */
export function scanTerminal(output: string): string | undefined {
  const lines = output.split("\n").filter((line) => /[█▀▄]/.test(line));
  const rows = lines.flatMap((line) => ["█▀", "█▄"].map((lit) => [...line].map((cell) => lit.includes(cell))));
  const [width, height] = [(rows[0]?.length ?? 0) * SCALE, rows.length * SCALE];
  const pixels = Uint8ClampedArray.from({ length: width * height * 4 }, (_, index) => {
    const [x, y] = [Math.floor(index / 4) % width, Math.floor(index / 4 / width)];
    return rows[Math.floor(y / SCALE)]?.[Math.floor(x / SCALE)] ? 255 : 0;
  });
  return readQrCode(pixels, width, height, { inversionAttempts: "dontInvert" })?.data;
}
