import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "./Button.tsx";
import { toast } from "./toast.tsx";

/** `label` names what is copied, for screen readers. */
export function CopyButton({ text, label }: { text: string; label: string }): ReactNode {
  const [copied, setCopied] = useState(false);
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setTimeout(() => setCopied(false), 2000);
    } catch {
      toast("This browser would not copy. Select the text instead.");
    }
  }
  return (
    <Button variant="ghost" size="small" icon={copied ? Check : Copy} onClick={copy}>
      <span aria-live="polite">{copied ? "Copied" : "Copy"}</span>
      <span className="sr-only">{label}</span>
    </Button>
  );
}

export function CopyBlock({ text, label }: { text: string; label: string }): ReactNode {
  return (
    <figure className="copy-block" aria-label={label}>
      <figcaption>
        {label}
        <CopyButton text={text} label={label} />
      </figcaption>
      <pre>{text}</pre>
    </figure>
  );
}
