import { createHash } from "node:crypto";
import { SoftwareAuthenticator } from "@sayso/testkit/authenticator";
import { describe, expect, test } from "vitest";
import { signatureCheck as inBrowser } from "../src/signature/browser.ts";
import { signatureCheck as inNode } from "../src/signature/node.ts";

const ALGORITHMS = ["ES256", "EdDSA", "RS256"];
const bytes = (text) => Buffer.from(text, "base64url");

describe.each(ALGORITHMS)("%s", (algorithm) => {
  const authenticator = new SoftwareAuthenticator(algorithm);
  const spki = bytes(authenticator.publicKey);

  test.each([
    ["Node", inNode],
    ["a browser", inBrowser],
  ])("in %s accepts what was signed and nothing else", async (_, signatureCheck) => {
    // Several, since half of all ES256 signatures have a high S.
    for (let round = 0; round < 8; round++) {
      const assertion = authenticator.assert(`challenge${round}`, "https://sayso.example");
      const clientHash = createHash("sha256").update(bytes(assertion.clientDataJSON)).digest();
      const data = Buffer.concat([bytes(assertion.authenticatorData), clientHash]);
      const signature = bytes(assertion.signature);
      const check = signatureCheck(algorithm, spki);
      expect(await check(data, signature)).toBe(true);
      expect(await check(data.subarray(1), signature)).toBe(false);
      expect(await check(data, signature.subarray(1))).toBe(false);
      expect(await check(data, new Uint8Array())).toBe(false);
      expect(await signatureCheck(algorithm, spki.subarray(0, 20))(data, signature)).toBe(false);
      for (const other of ALGORITHMS.filter((name) => name !== algorithm)) {
        expect(await signatureCheck(other, spki)(data, signature)).toBe(false);
      }
    }
  });
});
