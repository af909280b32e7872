import type { Named } from "@sayso/protocol/api";
import type { ReactNode } from "react";
import { Disclosure, Visible } from "../ui/index.ts";
import { isShortened } from "./names.ts";

/** Follows a sentence in which `namesOf` may have left some out. */
export function AllNames({ of }: { of: Named[] }): ReactNode {
  return (
    isShortened(of) && (
      <Disclosure summary="All their names">
        <p className="muted small">
          <Visible text={of.map(({ name }) => name).join(", ")} />
        </p>
      </Disclosure>
    )
  );
}
