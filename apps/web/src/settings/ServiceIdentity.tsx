import type { ReactNode } from "react";
import { useTrust } from "../api/index.ts";
import { Card, CopyBlock, Facts, Loaded } from "../ui/index.ts";

export function ServiceIdentity(): ReactNode {
  return (
    <Card
      title="This service"
      description="Keep the fingerprint somewhere else too. With it, anyone can check your receipts and exports offline."
    >
      <Loaded query={useTrust()}>
        {({ fingerprint, publicUrl, origins }) => (
          <>
            <CopyBlock label="Fingerprint" text={fingerprint ?? ""} />
            <Facts
              facts={{
                Address: publicUrl,
                "Earlier passkeys work at": origins.filter((origin) => origin !== publicUrl).join(", ") || null,
              }}
            />
          </>
        )}
      </Loaded>
    </Card>
  );
}
