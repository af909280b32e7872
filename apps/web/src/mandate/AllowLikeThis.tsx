import type { HeldRequest } from "@sayso/protocol/api";
import { WandSparkles } from "lucide-react";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { useIsAdmin } from "../api/index.ts";
import { Button } from "../ui/index.ts";

const AllowDialog = lazy(() => import("./AllowDialog.tsx"));

/** Only an admin signs mandates. An edited request is left out: a rule would release the call as it was first asked. */
export function AllowLikeThis({ request, onAnswered }: { request: HeldRequest; onAnswered?(): void }): ReactNode {
  const [open, setOpen] = useState(false);
  if (!useIsAdmin() || request.edit) return null;
  return (
    <>
      <Button size="small" variant="ghost" icon={WandSparkles} onClick={() => setOpen(true)}>
        Allow calls like this
      </Button>
      <Suspense>
        {open && <AllowDialog request={request} onClose={() => setOpen(false)} onSigned={onAnswered} />}
      </Suspense>
    </>
  );
}
