import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

/** Allowed is `ok`, held is `warn`, denied is `danger`. */
export type Tone = "neutral" | "accent" | "ok" | "warn" | "danger" | "info";

export function Badge({
  tone = "neutral",
  icon: Icon,
  children,
}: {
  tone?: Tone;
  icon?: LucideIcon;
  children: ReactNode;
}): ReactNode {
  return (
    <span className="badge" data-tone={tone}>
      {Icon && <Icon size={13} aria-hidden />}
      {children}
    </span>
  );
}

/** The initials of an agent or a person. */
export function Avatar({ name, tone = "accent" }: { name: string; tone?: Tone }): ReactNode {
  const initials = name.match(/(?<![\p{L}\p{N}])[\p{L}\p{N}]/gu) ?? [];
  return (
    <span className="avatar" data-tone={tone} data-initials={initials.slice(0, 2).join("").toUpperCase()} aria-hidden />
  );
}

/** A bar for a share from 0 to 1. It is decoration: give the figures in text beside it. */
export function Meter({ share, tone = "accent" }: { share: number; tone?: Tone }): ReactNode {
  return (
    <div className="meter" data-tone={tone} aria-hidden>
      <div style={{ width: `${Math.min(1, Math.max(0, share)) * 100}%` }} />
    </div>
  );
}
