import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { Tone } from "./Badge.tsx";

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  tone?: Tone;
  action?: ReactNode;
  children?: ReactNode;
}

export function Empty({ icon: Icon, title, tone = "accent", action, children }: EmptyProps): ReactNode {
  return (
    <div className="empty">
      <span className="emblem" data-tone={tone}>
        <Icon size={26} aria-hidden />
      </span>
      <h2>{title}</h2>
      {children && <p className="muted">{children}</p>}
      {action && <div className="row">{action}</div>}
    </div>
  );
}
