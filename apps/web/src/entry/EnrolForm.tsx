import { confirmationCode } from "@sayso/protocol";
import type { Enrolment, EnrolmentPreview, LinkKind } from "@sayso/protocol/api";
import { type PublicKeyCredentialCreationOptionsJSON, startRegistration } from "@simplewebauthn/browser";
import { Fingerprint, LifeBuoy, type LucideIcon, Smartphone, UserPlus } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useLocation } from "wouter";
import { api, forgetUnshown, hasCode, useSessionState } from "../api/index.ts";
import { Button, ErrorNotice, Form, Notice, TextField } from "../ui/index.ts";
import { rememberCode, StillSignedIn } from "./AwaitingEndorsement.tsx";
import { isLocalName } from "./address-problem.ts";
import { deviceLabel } from "./device-label.ts";
import { LinkEnded } from "./LinkEnded.tsx";
import { useCeremony } from "./useCeremony.ts";
import { Welcome } from "./Welcome.tsx";

const GREETINGS: Record<LinkKind, { icon: LucideIcon; title: string; lead: string; next: string }> = {
  founding: {
    icon: Fingerprint,
    title: "Welcome to Sayso",
    lead: "Your agents act on your say-so, and a passkey is how you give it. There is no password.",
    next: "/start",
  },
  recovery: {
    icon: LifeBuoy,
    title: "Recover your access",
    lead: "Make a new passkey to take charge of this service again.",
    next: "/agents",
  },
  device: {
    icon: Smartphone,
    title: "Add this device",
    lead: "Make a passkey here, then confirm it on the device that showed you the link.",
    next: "/",
  },
  invitation: {
    icon: UserPlus,
    title: "You are invited",
    lead: "Make a passkey, and the admin who invited you will confirm it.",
    next: "/",
  },
};

function AddressAdvice(): ReactNode {
  if (!isLocalName(location.hostname)) {
    return (
      <Notice icon={Smartphone} title="Keep this address">
        Your passkey will belong to <strong>{location.hostname}</strong>. A phone needs a permanent HTTPS name, so do
        not use a tunnel address that changes.
      </Notice>
    );
  }
  return (
    <Notice icon={Smartphone} title="A phone will need a permanent HTTPS name">
      This passkey works on this computer only. Start here, and add the name and your phone later: agents and mandates
      stay as they are.
    </Notice>
  );
}

function explainRefusal(error: Error): never {
  if (error.name !== "InvalidStateError") throw error;
  throw new Error("This device already has your passkey. Open the link on another one, or use a security key.");
}

export function EnrolForm({ token, link }: { token: string; link: EnrolmentPreview }): ReactNode {
  const [, navigate] = useLocation();
  const [typed, setTyped] = useState(link.personName ?? "");
  const [settled, setSettled] = useState(typed.trim());
  const [code, setCode] = useState<string>();
  const session = useSessionState();
  const name = typed.trim();
  const { next, ...greeting } = GREETINGS[link.kind];
  const asksName = link.kind === "founding" || link.kind === "recovery";

  useEffect(() => {
    const timer = setTimeout(() => setSettled(name), 500);
    return () => clearTimeout(timer);
  }, [name]);

  const ceremony = useCeremony({
    path: "/v1/enrolments/options",
    body: { token, name },
    prefetch: name !== "" && name === settled,
    prompt: async (optionsJSON: PublicKeyCredentialCreationOptionsJSON) => ({
      token,
      name,
      response: await startRegistration({ optionsJSON }).catch(explainRefusal),
      deviceLabel: deviceLabel(navigator.userAgent),
    }),
    async submit(input) {
      const { state, passkey } = await api.post<Enrolment>("/v1/enrolments", input);
      const { data: now } = await session.refetch();
      if (state === "awaiting_endorsement") {
        if (typeof now === "object") return setCode(confirmationCode(passkey));
        rememberCode(confirmationCode(passkey));
      }
      forgetUnshown();
      navigate(next, { replace: true });
    },
  });

  if (code && typeof session.data === "object")
    return <StillSignedIn code={code} link={link} person={session.data.person} />;
  if (hasCode(ceremony.error, "invalid_link")) return <LinkEnded />;
  return (
    <Welcome {...greeting}>
      <Form onSubmit={ceremony.start}>
        {asksName ? (
          <TextField
            label="Your name"
            hint="It is shown beside what you sign."
            value={typed}
            onChange={setTyped}
            required
            pattern=".*\S.*"
            maxLength={80}
            autoComplete="name"
          />
        ) : (
          <Notice tone="neutral">
            For <strong>{link.personName}</strong>
            {link.kind === "invitation" && link.grant && `, as an ${link.grant.role}`}.
          </Notice>
        )}
        {link.kind === "founding" && <AddressAdvice />}
        {link.kind === "recovery" && (
          <Notice tone="warn" title="This starts a new root of trust">
            Earlier passkeys stop working, and every agent needs a new key and a newly signed mandate. Old receipts
            still verify.
          </Notice>
        )}
        <Button type="submit" variant="primary" size="large" icon={Fingerprint} busy={ceremony.busy}>
          {ceremony.unconfirmed ? "Try again" : "Create passkey"}
        </Button>
        <ErrorNotice error={ceremony.error} />
        {ceremony.cancelled && (
          <p className="muted small" role="status">
            The passkey prompt was closed. The link still works, so you can try again.
          </p>
        )}
      </Form>
    </Welcome>
  );
}
