import { FileCheck, FileUp } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { useTrust } from "../api/index.ts";
import { Card, Disclosure, Page, TextArea, Visible } from "../ui/index.ts";
import { recall } from "../witness/memory.ts";
import { Result } from "./Result.tsx";
import { useVerification } from "./useVerification.ts";

function DropZone({ file, onFile }: { file: File | undefined; onFile(file: File): void }): ReactNode {
  const [hovering, setHovering] = useState(false);
  const Icon = file ? FileCheck : FileUp;
  // The input covers the whole zone, so the browser itself takes the drop.
  return (
    <label className="drop-zone" data-hovering={hovering || undefined}>
      <Icon size={28} aria-hidden />
      <strong>{file ? <Visible text={file.name} /> : "Drop a file here, or choose one"}</strong>
      <span className="muted small">{file ? "Drop or choose another" : "An export, or one decision's evidence"}</span>
      <input
        type="file"
        onDragEnter={() => setHovering(true)}
        onDragLeave={() => setHovering(false)}
        onDrop={() => setHovering(false)}
        onChange={({ target }) => {
          if (target.files?.[0]) onFile(target.files[0]);
          // So that the same file, changed, can be chosen again.
          target.value = "";
        }}
      />
    </label>
  );
}

export default function Verify(): ReactNode {
  const [file, setFile] = useState<File>();
  const [typed, setTyped] = useState<string>();
  const [since, setSince] = useState("");
  const claimed = useTrust().data?.fingerprint;
  const [remembered] = useState(() => recall()?.fingerprint);
  const fingerprints = typed ?? remembered ?? claimed ?? "";
  const job = useMemo(() => file && { file, fingerprints, since }, [file, fingerprints, since]);
  const verification = useVerification(job);
  const source = remembered ? "This browser remembers it from an earlier visit." : "This is the service's own word.";
  return (
    <Page
      title="Verify a file"
      description="The file is checked in this browser. It is not uploaded."
      back={remembered ? { href: "/audit", label: "Activity" } : undefined}
    >
      <Card>
        <DropZone file={file} onFile={setFile} />
        <TextArea
          label="Fingerprint"
          mono
          rows={3}
          value={fingerprints}
          onChange={setTyped}
          hint={
            typed === undefined
              ? `${source} Compare it with a copy that you trust.`
              : "After a recovery, give the old and the new, with a comma between."
          }
        />
        <Disclosure summary="Compare with an earlier checkpoint">
          <TextArea
            label="Earlier checkpoint"
            mono
            rows={5}
            value={since}
            onChange={setSince}
            hint="Proves that an export only added to what the log held then."
          />
        </Disclosure>
      </Card>
      <div aria-live="polite">{verification && <Result verification={verification} />}</div>
      <p className="muted small">
        This page comes from the service. To rely on nothing from it, run <code>sayso verify</code> on your own machine.
      </p>
    </Page>
  );
}
