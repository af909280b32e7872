import { type Mandate, readMandate } from "@sayso/mandate";
import { agentsNamedIn, type JsonObject } from "@sayso/protocol";
import { type ReactNode, useMemo } from "react";
import { SignButton, SigningNotice, useSigning } from "../../signing/index.ts";
import { Button, Disclosure, Loaded, Loading, Visible } from "../../ui/index.ts";
import { MandateSummary } from "../MandateSummary.tsx";
import type { Mandated } from "../useMandated.ts";
import { AtOnce, BacktestReport } from "./BacktestReport.tsx";
import { Changes } from "./Changes.tsx";
import { useBacktest } from "./useBacktest.ts";
import { Warnings } from "./Warnings.tsx";

interface ReviewProps {
  mandated: Mandated;
  mandate: Mandate;
  /** Shows the whole mandate unfolded. */
  whole?: boolean;
  /** Nearly every rule changes, so the backtest comes first and the changes are folded. */
  rewritten?: boolean;
  signLabel: string;
  onCancel(): void;
  onSigned(version: number): void;
  children?: ReactNode;
}

/** Everything that a person sees before signing a mandate. The English is drawn from the statement's own text. */
export function Review({
  mandated,
  mandate,
  whole,
  rewritten,
  signLabel,
  onCancel,
  onSigned,
  children,
}: ReviewProps): ReactNode {
  const { agent, version, inForce } = mandated;
  const signing = useSigning(
    { type: "mandate", agentId: agent.id, mandate: mandate as unknown as JsonObject, baseVersion: version },
    { onSigned: () => onSigned(version + 1) },
  );
  const content = signing.statement?.content;
  const stated = useMemo(() => content && readMandate(content.mandate), [content]);
  const backtest = useBacktest(mandated, mandate);
  const refused = backtest.data?.overruled.count ?? 0;
  const isFirst = whole && !inForce;

  return (
    <>
      {stated && <Warnings mandated={mandated} mandate={stated} budgets={backtest.data?.budgets} />}
      {!rewritten && (
        <section className="stack-sm">
          <h3>{isFirst ? "In plain English" : "What changes"}</h3>
          {stated && (isFirst ? <MandateSummary mandate={stated} /> : <Changes before={inForce} after={stated} />)}
          {!stated && !signing.error && <Loading />}
          {children}
        </section>
      )}
      <section className="stack-sm">
        <h3>Tried on past calls</h3>
        <Loaded query={backtest}>{(result) => <BacktestReport result={result} />}</Loaded>
      </section>
      {stated && rewritten && (
        <Disclosure summary="What changes, rule by rule">
          <Changes before={inForce} after={stated} />
        </Disclosure>
      )}
      {stated && !isFirst && (
        <Disclosure summary="The whole mandate, in plain English" open={whole}>
          <MandateSummary mandate={stated} />
        </Disclosure>
      )}
      {content && (
        <p className="muted small">
          Your passkey signs version {version + 1} of{" "}
          <Visible text={`“${stated?.name}” for ${agentsNamedIn(content)[0]?.agentName}`} />. The log keeps its text for
          good.
        </p>
      )}
      <div className="dialog-footer stack-sm">
        {backtest.data && <AtOnce result={backtest.data} />}
        <SigningNotice signing={signing} />
        {refused > 0 && <p className="field-error">This would let through what a person refused.</p>}
        <div className="dialog-actions">
          <Button onClick={onCancel}>Cancel</Button>
          <SignButton signing={signing} disabled={!stated || backtest.isPending}>
            {signLabel}
          </SignButton>
        </div>
      </div>
    </>
  );
}
