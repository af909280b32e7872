import { type ReactNode, useState } from "react";

interface CardProps {
  /** An `h2`. */
  title?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  id?: string;
  className?: string;
  children?: ReactNode;
}

export function Card({ title, description, actions, id, className = "", children }: CardProps): ReactNode {
  return (
    <section id={id} className={`card stack ${className}`}>
      {title && (
        <div className="card-header">
          <h2>{title}</h2>
          {actions && <div className="row">{actions}</div>}
          {description && <p>{description}</p>}
        </div>
      )}
      {children}
    </section>
  );
}

export function Disclosure({
  summary,
  open,
  children,
}: {
  summary: ReactNode;
  open?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <details className="disclosure" open={open}>
      <summary>{summary}</summary>
      <div className="stack">{children}</div>
    </details>
  );
}

/** A disclosure whose content costs something, and so exists only while it is open. */
export function Fold({ summary, open = false, children }: Parameters<typeof Disclosure>[0]): ReactNode {
  const [isOpen, setOpen] = useState(open);
  return (
    <details className="disclosure" open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{summary}</summary>
      {isOpen && <div className="stack-sm">{children}</div>}
    </details>
  );
}
