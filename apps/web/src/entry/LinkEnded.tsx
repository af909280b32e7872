import { Unlink } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink } from "../ui/index.ts";
import { Welcome } from "./Welcome.tsx";

export function LinkEnded(): ReactNode {
  return (
    <Welcome
      icon={Unlink}
      tone="warn"
      title="This link no longer works"
      lead="It was used already, has expired, or was not copied whole. If you made a passkey with it, sign in with that. Otherwise ask for a new link."
    >
      <ButtonLink href="/" variant="primary">
        Go to sign-in
      </ButtonLink>
    </Welcome>
  );
}
