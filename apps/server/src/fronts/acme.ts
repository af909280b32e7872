import { SaysoError, visibleText } from "@sayso/protocol";
import acme from "acme-client";
import type { Certificate, CertificateStore } from "./certificate-store.ts";

export const LETS_ENCRYPT = acme.directory.letsencrypt.production;

export interface Order {
  name: string;
  directoryUrl: string;
  store: CertificateStore;
  /** What port 80 must answer for each token, while the authority checks the name. */
  challenges: Map<string, string>;
}

/** By the problem types of RFC 8555, section 6.7. */
const CURES: Record<string, string> = {
  dns: "The name has no address in public DNS. Add an A or AAAA record for this host, and give it a few minutes.",
  connection:
    "The authority could not reach port 80. Open it in the firewall, and check that the name's A and AAAA records both point at this host.",
  unauthorized: "Another server answered on port 80. Point the name at this host, with no proxy or CDN in between.",
  caa: "A CAA record in DNS forbids this authority. Allow it there.",
  rejectedIdentifier: "The authority does not issue certificates for this name. Use a name in public DNS.",
  rateLimited: "The authority's rate limit was reached. Wait until it ends, since each further try can extend it.",
};

interface Problem {
  type?: string;
  detail?: string;
}

// The library would sleep through a rate limit, for hours, and its errors leave out the problem's type.
function watchProblems(): () => Problem | undefined {
  let last: Problem | undefined;
  acme.axios.defaults.timeout = 30_000;
  acme.axios.interceptors.request.clear();
  acme.axios.interceptors.response.clear();
  acme.axios.interceptors.response.use((response) => {
    last = response.status >= 400 ? response.data : response.data?.error;
    return response;
  });
  return () => last;
}

function cureFor({ type = "", detail = "" }: Problem): string {
  // Some authorities report a name that does not resolve as a failed connection.
  const kind = /could not resolve/.test(detail) ? "dns" : type.slice(type.lastIndexOf(":") + 1);
  return CURES[kind] ?? "The authority refused.";
}

function failure({ name, directoryUrl }: Order, problem: Problem | undefined, cause: unknown): SaysoError {
  const detail = visibleText(problem?.detail ?? (cause as Error).message);
  const cure = problem
    ? cureFor(problem)
    : `The authority at ${directoryUrl} could not be asked. Check this host's way out to it.`;
  return new SaysoError("certificate_failed", `No certificate for ${name}. ${cure} (${detail})`, { cause });
}

async function signIn({ directoryUrl, store }: Order): Promise<acme.Client> {
  const account = store.account();
  const accountKey = account?.key ?? String(await acme.crypto.createPrivateEcdsaKey());
  const client = new acme.Client({ directoryUrl, accountKey, accountUrl: account?.url, backoffMin: 1000 });
  if (!account) {
    await client.createAccount({ termsOfServiceAgreed: true });
    store.saveAccount({ v: 1, key: accountKey, url: client.getAccountUrl() });
  }
  return client;
}

export async function obtainCertificate(order: Order): Promise<Certificate> {
  const { name, store, challenges } = order;
  const lastProblem = watchProblems();
  const [key, csr] = await acme.crypto.createCsr({ altNames: [name] }, await acme.crypto.createPrivateEcdsaKey());
  try {
    const cert = await (await signIn(order)).auto({
      csr,
      challengePriority: ["http-01"],
      // A host behind NAT often cannot reach its own public name.
      skipChallengeVerification: true,
      challengeCreateFn: async (_authorization, { token }, answer) => void challenges.set(token, answer),
      challengeRemoveFn: async (_authorization, { token }) => void challenges.delete(token),
    });
    const certificate: Certificate = { v: 1, key: String(key), cert };
    store.saveCertificate(name, certificate);
    return certificate;
  } catch (cause) {
    throw cause instanceof SaysoError ? cause : failure(order, lastProblem(), cause);
  }
}
