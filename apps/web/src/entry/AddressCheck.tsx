import type { Trust } from "@sayso/protocol";
import { browserSupportsWebAuthn } from "@simplewebauthn/browser";
import { Globe, KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { useTrust } from "../api/index.ts";
import { Facts, Loaded } from "../ui/index.ts";
import { addressProblem } from "./address-problem.ts";
import { Welcome } from "./Welcome.tsx";

/** Shows its children only where a passkey can work, so that no device saves a useless one. */
export function AddressCheck({ children }: { children(trust: Trust): ReactNode }): ReactNode {
  return (
    <Loaded query={useTrust()}>
      {(trust) => {
        const problem = addressProblem(location.href, trust.origins);
        if (problem) {
          return (
            <Welcome icon={Globe} tone="warn" title={problem.title} lead={problem.explanation}>
              <Facts
                facts={{
                  "You opened": <code>{location.origin}</code>,
                  "Sayso is set to": <code>{trust.publicUrl}</code>,
                }}
              />
              <a className="button" data-variant="primary" href={trust.publicUrl + location.pathname + location.hash}>
                Continue at {new URL(trust.publicUrl).host}
              </a>
              <p className="muted small">
                To use another address, set <code>SAYSO_PUBLIC_URL</code> to its HTTPS name and restart the service.
              </p>
            </Welcome>
          );
        }
        if (browserSupportsWebAuthn()) return children(trust);
        return (
          <Welcome
            icon={KeyRound}
            tone="warn"
            title="This browser has no passkeys"
            lead="If a mail or chat app opened this page, open it in Safari, Chrome, Edge or Firefox instead."
          />
        );
      }}
    </Loaded>
  );
}
