import type { ReactNode } from "react";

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
