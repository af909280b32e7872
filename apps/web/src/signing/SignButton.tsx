import { Fingerprint } from "lucide-react";
import type { ReactNode } from "react";
import { Button, type ButtonProps, ErrorNotice } from "../ui/index.ts";
import type { Signing } from "./useSigning.ts";

export function SignButton({ signing, disabled, ...rest }: { signing: Signing } & ButtonProps): ReactNode {
  return (
    <Button
      variant="primary"
      icon={Fingerprint}
      busy={signing.busy}
      disabled={disabled || signing.disabled}
      onClick={signing.sign}
      {...rest}
    />
  );
}

/** Why the last attempt signed nothing. Put it near the `SignButton`. */
export function SigningNotice({ signing }: { signing: Signing }): ReactNode {
  if (!signing.cancelled) return <ErrorNotice error={signing.error} />;
  return (
    <p className="muted small" role="status">
      The passkey prompt was closed, so nothing changed. You can try again.
    </p>
  );
}
