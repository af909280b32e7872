import { Download, ShieldCheck } from "lucide-react";
import type { ReactNode } from "react";
import { useTrust } from "../api/index.ts";
import { ButtonLink, Card, Disclosure, Facts, Notice } from "../ui/index.ts";
import { Proof } from "../verify/Proof.tsx";
import { recall } from "../witness/memory.ts";
import type { ProvedStory } from "./prove-story.ts";

/** What this browser remembers goes before what the service says. */
function useKnownFingerprint(): string | null | undefined {
  const claimed = useTrust().data?.fingerprint;
  return recall()?.fingerprint ?? claimed;
}

export function OtherFingerprint({ story: { fingerprint } }: { story: ProvedStory }): ReactNode {
  if (fingerprint === (useKnownFingerprint() ?? fingerprint)) return null;
  return (
    <Notice tone="warn" title="This stands under another fingerprint">
      That is expected for decisions from before a recovery. Rely on this page only if you recognise it:{" "}
      <code className="mono">{fingerprint}</code>
    </Notice>
  );
}

/** What this browser checked for itself. */
export function Assurance({ story, evidencePath }: { story: ProvedStory; evidencePath: string }): ReactNode {
  const { report, finding, fingerprint } = story;
  const known = useKnownFingerprint();
  const replayed = finding.notReplayed
    ? []
    : ["The call matches its hash, and the verdict follows from what was signed."];
  if (!known) return null;
  return (
    <Card>
      {fingerprint === known ? (
        <h2 className="proof-title" data-tone="ok">
          <ShieldCheck size={22} aria-hidden />
          Verified in this browser
        </h2>
      ) : (
        <h2>Checked under its own fingerprint only</h2>
      )}
      <Proof report={report} more={replayed} />
      <Disclosure summary="Hashes">
        <Facts
          facts={{
            Call: <code>{finding.callHash}</code>,
            "Edited call": finding.editedCallHash && <code>{finding.editedCallHash}</code>,
            Fingerprint: <code>{fingerprint}</code>,
          }}
        />
      </Disclosure>
      <div className="row">
        <ButtonLink icon={Download} download href={evidencePath}>
          Download evidence
        </ButtonLink>
      </div>
    </Card>
  );
}
