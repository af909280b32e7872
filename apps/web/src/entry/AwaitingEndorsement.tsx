import { useMutation } from "@tanstack/react-query";
import { Hourglass } from "lucide-react";
import type { ReactNode } from "react";
import { signOut } from "../api/index.ts";
import { Button, ErrorNotice } from "../ui/index.ts";
import { Welcome } from "./Welcome.tsx";

const CODE_KEY = "sayso.v1.confirmation-code";

/** The wait may outlast this tab. */
export function rememberCode(code: string): void {
  localStorage.setItem(CODE_KEY, code);
}

export function AwaitingEndorsement(): ReactNode {
  const code = localStorage.getItem(CODE_KEY);
  const leave = useMutation({ mutationFn: signOut });
  return (
    <Welcome
      icon={Hourglass}
      title="Waiting for confirmation"
      lead="Your passkey is made. It starts to work once it is confirmed on the device that made the link."
    >
      {code && (
        <div className="stack-sm">
          <p className="confirmation-code">{code}</p>
          <p className="muted small">That device must show this same code. This page moves on by itself.</p>
        </div>
      )}
      <ErrorNotice error={leave.error} />
      <Button variant="ghost" busy={leave.isPending} onClick={() => leave.mutate()}>
        Stop waiting
      </Button>
    </Welcome>
  );
}
