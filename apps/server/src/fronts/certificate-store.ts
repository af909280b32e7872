import { createHash, X509Certificate } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SaysoError } from "@sayso/protocol";
import { z } from "zod";

const accountSchema = z.object({ v: z.literal(1), key: z.string(), url: z.string() });
const certificateSchema = z.object({ v: z.literal(1), key: z.string(), cert: z.string() });

export type Account = z.infer<typeof accountSchema>;
export type Certificate = z.infer<typeof certificateSchema>;

/** Two thirds through its life, as Let's Encrypt advises for certificates of any length. */
export function renewalTimeOf({ cert }: Certificate): number {
  const { validFrom, validTo } = new X509Certificate(cert);
  return Date.parse(validFrom) + ((Date.parse(validTo) - Date.parse(validFrom)) * 2) / 3;
}

/** One authority's account and certificates, so that a trial with a staging authority leaves nothing in the way. */
export class CertificateStore {
  private readonly folder: string;

  constructor(dataDir: string, directoryUrl: string) {
    this.folder = join(dataDir, "certificates", createHash("sha256").update(directoryUrl).digest("hex").slice(0, 16));
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
  }

  account(): Account | undefined {
    return this.read("account", accountSchema);
  }

  certificate(name: string): Certificate | undefined {
    return this.read(name, certificateSchema);
  }

  saveAccount(account: Account): void {
    this.write("account", account);
  }

  saveCertificate(name: string, certificate: Certificate): void {
    this.write(name, certificate);
  }

  private read<Content>(name: string, schema: z.ZodType<Content>): Content | undefined {
    const file = join(this.folder, `${name}.json`);
    if (!existsSync(file)) return undefined;
    try {
      return schema.parse(JSON.parse(readFileSync(file, "utf8")));
    } catch (cause) {
      throw new SaysoError("certificate_failed", `${file} cannot be read. Delete it to get a new one.`, { cause });
    }
  }

  private write(name: string, content: object): void {
    const file = join(this.folder, `${name}.json`);
    writeFileSync(`${file}.new`, JSON.stringify(content), { mode: 0o600, flush: true });
    renameSync(`${file}.new`, file);
  }
}
