import { LoaderCircle } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Button } from "./Button.tsx";
import { ErrorNotice } from "./Notice.tsx";

const PATIENCE_MS = 8000;

export function Loading(): ReactNode {
  const [isSlow, setSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setSlow, PATIENCE_MS, true);
    return () => clearTimeout(timer);
  }, []);
  return (
    <div className="loading" role="status" aria-label="Loading">
      <LoaderCircle size={24} className="spin" aria-hidden />
      {isSlow && (
        <>
          <p className="small">This is taking longer than usual.</p>
          <Button size="small" onClick={() => location.reload()}>
            Reload
          </Button>
        </>
      )}
    </div>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: Error | null; refetch(): unknown };
  children(data: Data): ReactNode;
}

/** A spinner, then the error with a retry or the data. Data already shown stays when a refetch fails. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  if (!query.error) return <Loading />;
  const retry = (
    <Button size="small" onClick={() => query.refetch()}>
      Try again
    </Button>
  );
  return <ErrorNotice error={query.error} action={retry} />;
}
