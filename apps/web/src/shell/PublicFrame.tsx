import type { ReactNode } from "react";
import { Link } from "wouter";
import { Logo } from "../ui/index.ts";

/** The frame of screens that need no sign-in. */
export function PublicFrame({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="public-frame">
      <header>
        <Link href="/" className="shell-home">
          <Logo />
        </Link>
      </header>
      <main className="stack">{children}</main>
    </div>
  );
}
