import "./audit.css";
import { Download, Eye } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link, useSearchParams } from "wouter";
import { useSession, withQuery } from "../api/index.ts";
import { Button, Page, plural } from "../ui/index.ts";
import { useWitness } from "../witness/useWitness.ts";
import { Calls } from "./Calls.tsx";
import { Changes } from "./Changes.tsx";
import { Downloads } from "./Downloads.tsx";
import { Runs } from "./Runs.tsx";

const VIEWS = [
  { view: "", label: "Calls", List: Calls },
  { view: "runs", label: "Runs", List: Runs },
  { view: "changes", label: "Changes", List: Changes },
] as const;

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
  const views = VIEWS.filter(({ view }) => wholeLog || view !== "changes");
  const shown = views.find(({ view }) => view === parameters.get("view")) ?? VIEWS[0];
  const download = (
    <Button icon={Download} onClick={() => setDownloading(true)}>
      Download
    </Button>
  );
  return (
    <Page title="Activity" actions={download}>
      <nav className="audit-tabs" aria-label="Kind of activity">
        {views.map(({ view, label }) => (
          <Link key={view} href={withQuery("/audit", { view })} aria-current={view === shown.view ? "page" : undefined}>
            {label}
          </Link>
        ))}
      </nav>
      <shown.List />
      <Witnessed />
      {downloading && <Downloads wholeLog={wholeLog} onClose={() => setDownloading(false)} />}
    </Page>
  );
}
