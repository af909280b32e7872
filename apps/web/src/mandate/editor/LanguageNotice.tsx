import type { ReactNode } from "react";
import { Notice } from "../../ui/index.ts";

/** Stands wherever a draft would leave language 1, before the button that does it. */
export function LanguageNotice({ title }: { title: string }): ReactNode {
  return (
    <Notice tone="warn" title={title}>
      Your mandate is in language 1. Language 2 knows what commands do, so your other rules may judge some calls
      differently, and the agent needs a current client. The review shows both before you sign.
    </Notice>
  );
}
