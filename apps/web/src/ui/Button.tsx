import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Link } from "wouter";

interface Look {
  variant?: "primary" | "secondary" | "ghost" | "danger";
  size?: "small" | "medium" | "large";
  icon?: LucideIcon;
}

export interface ButtonProps extends Look, ComponentProps<"button"> {
  /** Shows a spinner and ignores taps, but keeps the focus. */
  busy?: boolean;
}

const ICON_SIZE = { small: 16, medium: 18, large: 22 };

/** Without children it is a square icon button, and needs an `aria-label`. */
export function Button({
  variant = "secondary",
  size = "medium",
  icon,
  busy,
  className = "",
  onClick,
  children,
  ...rest
}: ButtonProps): ReactNode {
  const Icon = busy ? LoaderCircle : icon;
  return (
    <button
      type="button"
      className={`button ${className}`}
      data-variant={variant}
      data-size={size}
      data-icon-only={children === undefined || undefined}
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {Icon && <Icon size={ICON_SIZE[size]} className={busy ? "spin" : undefined} aria-hidden />}
      {children}
    </button>
  );
}

interface ButtonLinkProps extends Look {
  href: string;
  /** Leaves the app's router, to fetch a file from the service. */
  download?: boolean | string;
  children: ReactNode;
}

export function ButtonLink({
  variant = "secondary",
  size = "medium",
  icon: Icon,
  href,
  download,
  children,
}: ButtonLinkProps): ReactNode {
  const Anchor = download ? "a" : Link;
  return (
    <Anchor href={href} download={download} className="button" data-variant={variant} data-size={size}>
      {Icon && <Icon size={ICON_SIZE[size]} aria-hidden />}
      {children}
    </Anchor>
  );
}
