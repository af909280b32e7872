import { ChevronLeft } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { Link } from "wouter";

interface PageProps {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  back?: { href: string; label: string };
  /** For charts, tables and editors. */
  wide?: boolean;
  /** The content has a heading that says more, so the title is only for the tab and for screen readers. */
  untitled?: boolean;
  children?: ReactNode;
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Sayso`;
  }, [title]);
}

/** A screen: its one `h1`, the tab's title, and its children in a spaced column. */
export function Page({ title, description, actions, back, wide, untitled, children }: PageProps): ReactNode {
  useTitle(title);
  return (
    <div className="page stack" data-wide={wide || undefined}>
      {back && (
        <Link href={back.href} className="page-back">
          <ChevronLeft size={18} aria-hidden />
          {back.label}
        </Link>
      )}
      <header className={untitled ? "sr-only" : "page-header"}>
        <h1>{title}</h1>
        {actions && <div className="row">{actions}</div>}
        {description && <p>{description}</p>}
      </header>
      {children}
    </div>
  );
}
