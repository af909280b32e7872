import { languageOf, type Mandate } from "@sayso/mandate";
import { type SeparateLimit, separateLimits } from "@sayso/mandate/diff";
import { hasExpired, spokenDuration, spokenTime } from "@sayso/mandate/explain";
import { clientInstallLine } from "@sayso/protocol";
import type { Budget } from "@sayso/protocol/api";
import type { ReactNode } from "react";
import { TokenMade } from "../../fleet/TokenMade.tsx";
import { CopyBlock, Notice, plural, Visible } from "../../ui/index.ts";
import { readingNow } from "../English.tsx";
import type { Mandated } from "../useMandated.ts";

function amountsOf({ calls, sum, per }: Budget, which: "used" | "max"): string {
  const parts = [calls && plural(calls[which], "call"), sum && `${sum[which]} in ${sum.arg}`].filter(Boolean);
  return `${parts.join(" and ")} in ${which === "used" ? "the last" : "any"} ${spokenDuration(per).replace(/^1 /, "")}`;
}

/** `now` is the other rule's budget today, and `next` this rule's once it is signed. */
function LimitWarning({ limit, now, next }: { limit: SeparateLimit; now?: Budget; next?: Budget }): ReactNode {
  const { rule, other, kind } = limit;
  if (!now || !next) return null;
  const used = `The rule “${other.id}” has allowed ${amountsOf(now, "used")}.`;
  if (kind === "extra") {
    const text = `${used} The rule “${rule.id}” keeps a count of its own, so it allows up to ${amountsOf(next, "max")} on top of that rule's limit. For one cap, change that rule instead.`;
    return (
      <Notice tone="warn" title="This opens an extra budget">
        <Visible text={text} />
      </Notice>
    );
  }
  const isSpent = Boolean(now.calls?.used) || Number(now.sum?.used) > 0;
  const cause =
    rule.id === other.id ? "Their amounts were not counted" : "A count is kept under its rule's name, which changes";
  return (
    isSpent && (
      <Notice tone="warn" title="This resets a limit's count">
        <Visible text={`${used} ${cause}, so “${rule.id}” starts with ${amountsOf(next, "used")}.`} />
      </Notice>
    )
  );
}

interface WarningsProps {
  mandated: Mandated;
  mandate: Mandate;
  /** The draft's limits, as the service will count them once it is signed. */
  budgets: Budget[] | undefined;
}

/** What signing would do that the rules themselves do not show. */
export function Warnings({ mandated: { agent, latest }, mandate, budgets = [] }: WarningsProps): ReactNode {
  const reading = readingNow();
  const budgetOf = (list: Budget[], id: string): Budget | undefined => list.find(({ ruleId }) => ruleId === id);
  return (
    <>
      {agent.languages?.includes(languageOf(mandate)) === false && (
        <Notice tone="danger" title={`This agent's client cannot read language ${languageOf(mandate)}`}>
          <div className="stack-sm">
            <p>
              Once you sign, an older proxy or hook blocks every call until it is upgraded. Run this on its machine
              first:
            </p>
            <CopyBlock text={clientInstallLine(location.origin)} label="Upgrade the client" />
          </div>
        </Notice>
      )}
      <TokenMade agents={[agent]} />
      {latest && languageOf(latest) !== languageOf(mandate) && (
        <Notice
          tone="warn"
          title={`This moves the mandate from language ${languageOf(latest)} to ${languageOf(mandate)}`}
        >
          Rules that you did not change may judge some calls differently. “Tried on past calls” shows which.
        </Notice>
      )}
      {hasExpired(mandate, reading.now) && (
        <Notice tone="warn" title="This mandate has already ended">
          Its end date is {spokenTime(mandate.expiresAt ?? "", reading)}, so it will allow nothing. Change the date
          under Settings.
        </Notice>
      )}
      {separateLimits(latest, mandate, reading.now).map((limit) => (
        <LimitWarning
          key={limit.rule.id}
          limit={limit}
          now={budgetOf(agent.budgets, limit.other.id)}
          next={budgetOf(budgets, limit.rule.id)}
        />
      ))}
    </>
  );
}
