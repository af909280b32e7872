import { type PublicKeyCredentialRequestOptionsJSON, startAuthentication } from "@simplewebauthn/browser";
import { Fingerprint } from "lucide-react";
import type { ReactNode } from "react";
import { api, forgetUnshown, refresh } from "../api/index.ts";
import { Button, Disclosure, ErrorNotice } from "../ui/index.ts";
import { useCeremony } from "./useCeremony.ts";
import { Welcome } from "./Welcome.tsx";

export function SignIn({ notice }: { notice?: ReactNode }): ReactNode {
  const ceremony = useCeremony({
    path: "/v1/sessions/options",
    body: {},
    prefetch: true,
    prompt: (optionsJSON: PublicKeyCredentialRequestOptionsJSON) => startAuthentication({ optionsJSON }),
    async submit(response) {
      await api.post("/v1/sessions", { response });
      forgetUnshown();
      await refresh();
    },
  });
  const lead = location.pathname.startsWith("/requests/")
    ? "Sign in to read this request. Signing in approves nothing."
    : "See what your agents are asking for.";
  return (
    <Welcome icon={Fingerprint} title="Sign in" lead={lead}>
      <div className="stack">
        {notice}
        <Button variant="primary" size="large" busy={ceremony.busy} onClick={ceremony.start}>
          Sign in with a passkey
        </Button>
        <ErrorNotice error={ceremony.error} />
        {ceremony.cancelled && (
          <p className="muted small" role="status">
            The prompt was closed, or this device has no passkey for {location.hostname}.
          </p>
        )}
        <Disclosure summary="No passkey on this device?">
          <p className="small">
            On a device where you are signed in, open Settings and add this one. Or ask an admin for an invitation.
          </p>
          <p className="small">
            If every passkey is lost, run <code>sayso recover</code> on the machine that hosts Sayso.
          </p>
        </Disclosure>
      </div>
    </Welcome>
  );
}
