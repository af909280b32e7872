import { ChevronRight } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { Link } from "wouter";

export function List({ label, children }: { label?: string; children: ReactNode }): ReactNode {
  return (
    <ul className="list" aria-label={label}>
      {children}
    </ul>
  );
}

interface ListRowProps {
  title: ReactNode;
  detail?: ReactNode;
  /** An icon or an `Avatar`. */
  leading?: ReactNode;
  /** Badges, or buttons when there is no `href`. */
  trailing?: ReactNode;
  href?: string;
}

export function ListRow({ title, detail, leading, trailing, href }: ListRowProps): ReactNode {
  const content = (
    <>
      {leading}
      <div className="grow">
        <div className="list-title">{title}</div>
        {detail && <div className="muted small">{detail}</div>}
      </div>
      {trailing}
    </>
  );
  return (
    <li>
      {href ? (
        <Link href={href} className="list-row">
          {content}
          <ChevronRight size={18} aria-hidden />
        </Link>
      ) : (
        <div className="list-row">{content}</div>
      )}
    </li>
  );
}

/** Names and values in two columns. A value that is `null`, `undefined` or `false` is left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="facts">
      {Object.entries(facts)
        .filter(([, value]) => value !== null && value !== undefined && value !== false)
        .map(([name, value]) => (
          <Fragment key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}
