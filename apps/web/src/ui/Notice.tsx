import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Tone } from "./Badge.tsx";

interface NoticeProps {
  tone?: Tone;
  title?: ReactNode;
  icon?: LucideIcon;
  action?: ReactNode;
  children?: ReactNode;
}

const ICONS: Partial<Record<Tone, LucideIcon>> = { ok: CircleCheck, warn: TriangleAlert, danger: CircleAlert };

/** A `danger` notice is announced at once by screen readers. */
export function Notice({ tone = "info", title, icon, action, children }: NoticeProps): ReactNode {
  const Icon = icon ?? ICONS[tone] ?? Info;
  return (
    <div className="notice" data-tone={tone} role={tone === "danger" ? "alert" : undefined}>
      <div className="notice-body">
        <Icon size={18} aria-hidden />
        <div className="notice-text">
          {title && <strong className="notice-title">{title}</strong>}
          {children}
        </div>
      </div>
      {action && <div className="notice-action">{action}</div>}
    </div>
  );
}

/** Draws nothing while there is no error. */
export function ErrorNotice({ error, action }: { error: Error | null | undefined; action?: ReactNode }): ReactNode {
  return (
    error && (
      <Notice tone="danger" action={action}>
        {error.message}
      </Notice>
    )
  );
}
