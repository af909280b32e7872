import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./Button.tsx";
import { ErrorNotice } from "./Notice.tsx";

export function Loading(): ReactNode {
  return (
    <div className="loading" role="status" aria-label="Loading">
      <LoaderCircle size={24} className="spin" aria-hidden />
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
