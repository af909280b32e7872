import { generate } from "selfsigned";

export interface Certificate {
  key: string;
  cert: string;
  /** The certificate of the local authority that signed it. */
  authority: string;
}

const ALGORITHMS = { keyType: "ec", algorithm: "sha256" } as const;
const DNS_NAME = 2;

export async function makeCertificate(name: string): Promise<Certificate> {
  const authority = await generate([{ name: "commonName", value: "Sayso test authority" }], {
    ...ALGORITHMS,
    extensions: [{ name: "basicConstraints", cA: true }],
  });
  const { private: key, cert } = await generate([{ name: "commonName", value: name }], {
    ...ALGORITHMS,
    ca: { key: authority.private, cert: authority.cert },
    extensions: [{ name: "subjectAltName", altNames: [{ type: DNS_NAME, value: name }] }],
  });
  return { key, cert, authority: authority.cert };
}
