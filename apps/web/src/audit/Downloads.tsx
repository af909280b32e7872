import { Download, ShieldCheck } from "lucide-react";
import type { ReactNode } from "react";
import { useTrust, withQuery } from "../api/index.ts";
import { ButtonLink, CopyBlock, Dialog } from "../ui/index.ts";
import { asQuery, useFilters } from "./useFilters.ts";

export function Downloads({ wholeLog, onClose }: { wholeLog: boolean; onClose(): void }): ReactNode {
  const [filters] = useFilters();
  const fingerprint = useTrust().data?.fingerprint;
  const calls = Object.values(filters).some(Boolean) ? "The calls that match your filters" : "Every call";
  return (
    <Dialog title="Download" onClose={onClose}>
      <section className="stack-sm">
        <h3>For a spreadsheet</h3>
        <p className="muted small">{calls}, one a row. It is for reading, and proves nothing.</p>
        <ButtonLink icon={Download} download href={withQuery("/v1/audit/decisions.csv", asQuery(filters))}>
          Download CSV
        </ButtonLink>
      </section>
      {wholeLog && (
        <section className="stack-sm">
          <h3>For an auditor</h3>
          <p className="muted small">
            The whole log, with every call's arguments and every signature. Anyone can replay it offline.
          </p>
          <ButtonLink icon={Download} download href="/v1/log/export">
            Download the export
          </ButtonLink>
          {fingerprint && <CopyBlock label="Verify it" text={`sayso verify FILE --fingerprint ${fingerprint}`} />}
        </section>
      )}
      <ButtonLink variant="ghost" icon={ShieldCheck} href="/verify">
        Verify a file in the browser
      </ButtonLink>
    </Dialog>
  );
}
