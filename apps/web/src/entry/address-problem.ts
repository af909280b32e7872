export interface AddressProblem {
  title: string;
  explanation: string;
}

export function isLocalName(hostname: string): boolean {
  return hostname === "localhost" || hostname.endsWith(".localhost");
}

/** Why a passkey cannot work at this address, when it cannot. `origins` are those that the service accepts. */
export function addressProblem(address: string, origins: string[]): AddressProblem | null {
  const { hostname, protocol, origin } = new URL(address);
  if (/^[\d.]+$|^\[/.test(hostname)) {
    return {
      title: "Passkeys need a name, not an IP address",
      explanation:
        "A passkey belongs to a host name. Use localhost on the machine that runs Sayso, or an HTTPS name from anywhere else.",
    };
  }
  if (protocol === "http:" && !isLocalName(hostname)) {
    return {
      title: "Passkeys need HTTPS",
      explanation:
        "Browsers offer passkeys over plain HTTP only on localhost. Put Sayso behind HTTPS, for example with Caddy or Tailscale.",
    };
  }
  if (origins.includes(origin)) return null;
  return {
    title: "Sayso expects another address",
    explanation: "A passkey works only at the address where it was made, and the service would refuse one from here.",
  };
}
