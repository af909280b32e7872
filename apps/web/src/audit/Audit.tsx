import "./audit.css";
import { Download, Eye } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link, useSearchParams } from "wouter";
import { useSession } from "../api/index.ts";
import { Button, Page, plural } from "../ui/index.ts";
import { useWitness } from "../witness/useWitness.ts";
import { Calls } from "./Calls.tsx";
import { Changes } from "./Changes.tsx";
import { Downloads } from "./Downloads.tsx";

function Witnessed(): ReactNode {
  const testimony = useWitness().data?.testimony;
  if (testimony?.state !== "sound") return null;
  return (
    <p className="audit-witnessed muted small">
      <Eye size={16} aria-hidden />
      This browser has witnessed the log up to {plural(testimony.size, "entry", "entries")}, and will raise an alarm if
      they change.
    </p>
  );
}

export default function Audit(): ReactNode {
  const wholeLog = useSession().person.grant.role !== "approver";
  const [parameters] = useSearchParams();
  const [downloading, setDownloading] = useState(false);
  const showsChanges = wholeLog && parameters.get("view") === "changes";
  const download = (
    <Button icon={Download} onClick={() => setDownloading(true)}>
      Download
    </Button>
  );
  return (
    <Page title="Activity" actions={download}>
      {wholeLog && (
        <nav className="audit-tabs" aria-label="Kind of activity">
          <Link href="/audit" aria-current={showsChanges ? undefined : "page"}>
            Calls
          </Link>
          <Link href="/audit?view=changes" aria-current={showsChanges ? "page" : undefined}>
            Changes
          </Link>
        </nav>
      )}
      {showsChanges ? <Changes /> : <Calls />}
      <Witnessed />
      {downloading && <Downloads wholeLog={wholeLog} onClose={() => setDownloading(false)} />}
    </Page>
  );
}
