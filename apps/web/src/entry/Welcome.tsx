import "./entry.css";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { type Tone, useTitle } from "../ui/index.ts";

interface WelcomeProps {
  icon: LucideIcon;
  tone?: Tone;
  title: string;
  lead: ReactNode;
  children?: ReactNode;
}

/** The one card of a screen before sign-in. */
export function Welcome({ icon: Icon, tone = "accent", title, lead, children }: WelcomeProps): ReactNode {
  useTitle(title);
  return (
    <div className="card welcome stack-lg">
      <header>
        <span className="emblem" data-tone={tone}>
          <Icon size={26} aria-hidden />
        </span>
        <h1>{title}</h1>
        <p className="muted">{lead}</p>
      </header>
      {children}
    </div>
  );
}
