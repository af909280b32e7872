import { Compass } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink, Empty, Page } from "../ui/index.ts";

export function NotFound(): ReactNode {
  return (
    <Page title="Not found">
      <Empty
        icon={Compass}
        tone="neutral"
        title="There is nothing at this address"
        action={<ButtonLink href="/">Go to the inbox</ButtonLink>}
      >
        The link may be incomplete, or meant for someone with other access.
      </Empty>
    </Page>
  );
}
