import type { Budget } from "@sayso/protocol/api";
import type { ReactNode } from "react";
import { Card, Meter, plural, Visible } from "../ui/index.ts";

function Left({ text, share }: { text: string; share: number }): ReactNode {
  const left = Number.isFinite(share) ? share : 0;
  return (
    <>
      <p className="small">
        <Visible text={text} />
      </p>
      <Meter share={left} tone={left < 0.2 ? "warn" : "accent"} />
    </>
  );
}

export function Budgets({ budgets }: { budgets: Budget[] }): ReactNode {
  if (budgets.length === 0) return null;
  return (
    <Card
      title="Limits"
      description="A call that would go over a limit is held. Old calls drop out of the count one by one."
    >
      <ul className="plain-list columns">
        {budgets.map(({ ruleId, per, calls, sum }) => {
          const callsLeft = calls ? Math.max(0, calls.max - calls.used) : 0;
          return (
            <li key={ruleId} className="stack-sm">
              <h3>
                <Visible text={ruleId} /> <span className="muted small">per {per}</span>
              </h3>
              {calls && (
                <Left
                  text={`${callsLeft.toLocaleString("en")} of ${plural(calls.max, "call")} left`}
                  share={callsLeft / calls.max}
                />
              )}
              {sum && (
                <Left
                  text={`${sum.left} of ${sum.max} left in ${sum.arg}`}
                  share={Number(sum.left) / Number(sum.max)}
                />
              )}
            </li>
          );
        })}
      </ul>
    </Card>
  );
}
