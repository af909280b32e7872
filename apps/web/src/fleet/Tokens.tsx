import type { Page, ServiceToken } from "@sayso/protocol/api";
import { KeyRound, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api, useAction, useApi, useIsAdmin } from "../api/index.ts";
import { Button, Card, ConfirmDialog, Disclosure, List, ListRow, Loaded, Time, useNow, Visible } from "../ui/index.ts";
import { NewToken, SCOPES } from "./NewToken.tsx";

function RevokeToken({ token }: { token: ServiceToken }): ReactNode {
  const [asking, setAsking] = useState(false);
  const close = (): void => setAsking(false);
  const revoke = useAction(() => api.post(`/v1/tokens/${token.id}/revoke`), close);
  return (
    <>
      <Button size="small" variant="ghost" onClick={() => setAsking(true)}>
        Revoke<span className="sr-only"> {token.name}</span>
      </Button>
      {asking && (
        <ConfirmDialog title={`Revoke ${token.name}?`} confirmLabel="Revoke token" action={revoke} onClose={close}>
          <p>It stops working at once. The agents that it made and its open proposals stay.</p>
        </ConfirmDialog>
      )}
    </>
  );
}

function TokenList({ tokens, hasEnded }: { tokens: ServiceToken[]; hasEnded: boolean }): ReactNode {
  const mayRevoke = useIsAdmin() && !hasEnded;
  return (
    <List>
      {tokens.map((token) => (
        <ListRow
          key={token.id}
          leading={<KeyRound size={20} aria-hidden />}
          title={<Visible text={token.name} />}
          detail={
            <>
              <p>{token.scopes.map((scope) => SCOPES[scope].label).join(" · ")}</p>
              <p>
                {token.lastUsedAt ? (
                  <>
                    Last used <Time at={token.lastUsedAt} />
                  </>
                ) : (
                  "Never used"
                )}
                {". "}
                {token.revokedAt ? "Revoked" : hasEnded ? "Expired" : "Expires"}{" "}
                <Time at={token.revokedAt ?? token.usableUntil} />. Made by <Visible text={token.createdBy.name} />.
              </p>
            </>
          }
          trailing={mayRevoke && <RevokeToken token={token} />}
        />
      ))}
    </List>
  );
}

export function Tokens(): ReactNode {
  const tokens = useApi<Page<ServiceToken>>("people", "/v1/tokens");
  const [adding, setAdding] = useState(false);
  const now = useNow();
  const add = useIsAdmin() && (
    <Button size="small" icon={Plus} onClick={() => setAdding(true)}>
      New token
    </Button>
  );
  return (
    <Card
      title="Service tokens"
      description="For CI jobs, scripts and log collectors. No token can approve, sign or unfreeze."
      actions={add}
    >
      <Loaded query={tokens}>
        {({ items }) => {
          const ended = items.filter(({ revokedAt, usableUntil }) => revokedAt || Date.parse(usableUntil) <= now);
          const working = items.filter((token) => !ended.includes(token));
          return (
            <>
              {working.length > 0 && <TokenList tokens={working} hasEnded={false} />}
              {ended.length > 0 && (
                <Disclosure summary={`Ended (${ended.length})`}>
                  <TokenList tokens={ended} hasEnded />
                </Disclosure>
              )}
            </>
          );
        }}
      </Loaded>
      {adding && <NewToken onClose={() => setAdding(false)} />}
    </Card>
  );
}
