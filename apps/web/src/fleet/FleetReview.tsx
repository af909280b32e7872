import "./fleet.css";
import { limitsOf, type Mandate } from "@sayso/mandate";
import { canonicalJson, type JsonObject } from "@sayso/protocol";
import type { Agent, FleetBacktest } from "@sayso/protocol/api";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { api, SLOW_ANSWER_SECONDS } from "../api/index.ts";
import { MandateSummary } from "../mandate/MandateSummary.tsx";
import { AtOnce, BacktestReport } from "../mandate/review/BacktestReport.tsx";
import { SignButton, SigningNotice, useSigning } from "../signing/index.ts";
import { Checkbox, Disclosure, Loaded, plural, Visible } from "../ui/index.ts";
import { Differences } from "./Differences.tsx";
import { FleetWarnings } from "./FleetWarnings.tsx";
import { idsOf, namesOf } from "./names.ts";

function PastCalls({ agents, result }: { agents: Agent[]; result: FleetBacktest }): ReactNode {
  if (result.calls === 0)
    return <p className="muted small">There were no calls in the last {plural(result.days, "day")} to try it on.</p>;
  const names = new Map(agents.map(({ id, name }) => [id, name]));
  return (
    <>
      <BacktestReport result={{ ...result, budgets: [] }} />
      {agents.length > 1 && result.agents.length > 0 && (
        <Disclosure summary={`Verdicts change for ${plural(result.agents.length, "agent")}`}>
          <ul className="plain-list stack-sm small">
            {result.agents.map(({ id, newlyAllowed, newlyHeld, newlyDenied }) => (
              <li key={id} className="row spread">
                <Visible text={names.get(id) ?? id} />
                <span className="muted">
                  {Object.entries({ allowed: newlyAllowed, held: newlyHeld, denied: newlyDenied })
                    .flatMap(([verb, count]) => (count > 0 ? `${count.toLocaleString("en")} newly ${verb}` : []))
                    .join(", ")}
                </span>
              </li>
            ))}
          </ul>
        </Disclosure>
      )}
    </>
  );
}

interface FleetReviewProps {
  agents: Agent[];
  mandate: Mandate;
  label?: string;
  proposalId?: string;
  /** Something that the signer must confirm having read. */
  caveat?: string | false;
  /** The button beside the one that signs. */
  otherAnswer: ReactNode;
  onSigned(): void;
}

/** Everything that a person sees before signing one mandate for many agents. */
export function FleetReview({
  agents,
  mandate,
  label,
  proposalId,
  caveat,
  otherAnswer,
  onSigned,
}: FleetReviewProps): ReactNode {
  const agentIds = idsOf(agents);
  const baseVersions = Object.fromEntries(agents.map(({ id, newestVersion }) => [id, newestVersion]));
  // The page keeps itself fresh, so an agent could join, or a mandate change, under the reader's thumb.
  const standing = agents.map(({ id, newestVersion, mandate }) => `${id} ${newestVersion} ${mandate?.revoked}`).join();
  const [confirmed, setConfirmed] = useState(caveat ? null : standing);
  const [first] = useState(standing);
  const toConfirm =
    standing === first ? caveat : "The agents or their mandates changed while I was reading. I have looked again.";

  const signing = useSigning(
    { type: "mandate", agentIds, mandate: mandate as unknown as JsonObject, baseVersions, label, proposalId },
    { onSigned },
  );
  const backtest = useQuery({
    queryKey: ["backtest", standing, canonicalJson(mandate)],
    queryFn: ({ signal }) => api.ask<FleetBacktest>("/v1/backtest", { agentIds, mandate }, signal, SLOW_ANSWER_SECONDS),
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  return (
    <>
      <FleetWarnings agents={agents} mandate={mandate} />
      <section className="stack-sm">
        <h3>What changes</h3>
        <Differences agents={agents} mandate={mandate} />
      </section>
      <section className="stack-sm">
        <h3>Tried on past calls</h3>
        <Loaded query={backtest}>{(result) => <PastCalls agents={agents} result={result} />}</Loaded>
      </section>
      <Disclosure summary="The whole mandate, in plain English">
        <MandateSummary mandate={mandate} />
      </Disclosure>
      <p className="muted small">
        Your passkey signs <Visible text={`“${mandate.name}” for ${namesOf(agents)}`} />.
        {agents.length > 1 && limitsOf(mandate).length > 0 && " Each agent gets the whole of every limit for itself."}{" "}
        The log keeps its text for good.
      </p>
      <div className="dialog-footer stack-sm">
        {backtest.data && <AtOnce result={{ ...backtest.data, budgets: [] }} />}
        <SigningNotice signing={signing} />
        {Boolean(backtest.data?.overruled.count) && (
          <p className="field-error">This would let through what a person refused.</p>
        )}
        {toConfirm && !signing.busy && (
          <Checkbox
            label={toConfirm}
            checked={confirmed === standing}
            onChange={(checked) => setConfirmed(checked ? standing : null)}
          />
        )}
        <div className="dialog-actions">
          {otherAnswer}
          <SignButton signing={signing} disabled={!signing.statement || backtest.isPending || confirmed !== standing}>
            Sign for {plural(agents.length, "agent")}
          </SignButton>
        </div>
      </div>
    </>
  );
}
