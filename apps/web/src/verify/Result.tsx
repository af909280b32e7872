import { SaysoError, visibleText } from "@sayso/protocol";
import { BadEntry, describeFinding, describeMandates, describePlace } from "@sayso/verify/replay";
import { ShieldCheck, ShieldX } from "lucide-react";
import type { ReactNode } from "react";
import { Card, CopyBlock, Disclosure, formatTime, Meter, Notice, plural } from "../ui/index.ts";
import { Proof } from "./Proof.tsx";
import type { Verification } from "./useVerification.ts";

export function NotVerified({ error }: { error: Error }): ReactNode {
  return (
    <Notice tone="danger" icon={ShieldX} title="Not verified">
      {visibleText((error instanceof BadEntry ? describePlace(error.place) : "") + error.message)}{" "}
      {error instanceof SaysoError && <code>{error.code}</code>}
    </Notice>
  );
}

function Sentences({
  title,
  lines,
}: {
  title: string;
  lines: { index: number; time: string; text: string }[];
}): ReactNode {
  if (lines.length === 0) return null;
  return (
    <section className="stack-sm">
      <h3>{title}</h3>
      <ul className="plain-list stack-sm">
        {lines.map(({ index, time, text }) => (
          <li key={index}>
            {text}
            <div className="muted small">
              {formatTime(time)} · entry {index}
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Result({ verification }: { verification: Verification }): ReactNode {
  if ("error" in verification) return <NotVerified error={verification.error} />;
  if ("share" in verification) {
    return (
      <Card>
        <p aria-live="off">Verifying… {Math.floor(verification.share * 100)}%</p>
        <Meter share={verification.share} />
      </Card>
    );
  }
  const { report } = verification;
  const isExport = report.kind === "export";
  const mandates = isExport ? describeMandates(report) : [];
  const findings = report.findings.map((finding) => ({ ...finding, text: describeFinding(finding) }));
  return (
    <Card>
      <h2 className="proof-title" data-tone="ok">
        <ShieldCheck size={22} aria-hidden />
        Verified: the {report.kind} holds
      </h2>
      <Proof report={report} />
      <Sentences title={isExport ? "Approved calls" : "Decisions"} lines={findings} />
      {report.findingsLeftOut > 0 && (
        <p className="muted small">{plural(report.findingsLeftOut, "earlier one")} verified too.</p>
      )}
      <Sentences title="Mandates" lines={mandates} />
      <Disclosure summary="Keep the checkpoint, to prove later that the log only grew">
        <CopyBlock label="Checkpoint" text={report.checkpoint} />
      </Disclosure>
    </Card>
  );
}
