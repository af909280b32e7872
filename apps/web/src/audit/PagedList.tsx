import type { UseInfiniteQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button, Card, ErrorNotice, List, Loaded } from "../ui/index.ts";

interface Props<Item> {
  label: string;
  query: UseInfiniteQueryResult<Item[]>;
  empty?: ReactNode;
  row(item: Item): ReactNode;
}

export function PagedList<Item>({ label, query, empty, row }: Props<Item>): ReactNode {
  return (
    <Loaded query={query}>
      {(items) => (
        <>
          {items.length === 0 ? (
            empty
          ) : (
            <Card className="audit-list">
              <List label={label}>{items.map(row)}</List>
            </Card>
          )}
          {query.isFetchNextPageError && <ErrorNotice error={query.error} />}
          {query.hasNextPage && (
            <Button busy={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
              Show older
            </Button>
          )}
        </>
      )}
    </Loaded>
  );
}
