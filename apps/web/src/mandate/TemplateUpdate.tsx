import { templateUpdateOf, type TemplateUpdate as Update } from "@sayso/mandate/update";
import { type ReactNode, useMemo, useState } from "react";
import { ReviewFor } from "../fleet/ReviewFor.tsx";
import { Button, Dialog, Notice, plural, toast, Visible } from "../ui/index.ts";
import { Headline } from "./review/BacktestReport.tsx";
import { useBacktest } from "./review/useBacktest.ts";
import { type Mandated, useMandated } from "./useMandated.ts";

function Offer({ mandated, update: { template, mandate, kept } }: { mandated: Mandated; update: Update }): ReactNode {
  const [reviewing, setReviewing] = useState(false);
  const { data: backtest } = useBacktest(mandated, mandate);
  const close = (): void => setReviewing(false);
  function signed(version: number): void {
    toast(`Version ${version} is signed.`);
    close();
  }
  const review = (
    <Button size="small" onClick={() => setReviewing(true)}>
      Review the update
    </Button>
  );
  return (
    <>
      <Notice title={`The template “${template.title}” has an update`} action={review}>
        {backtest && backtest.calls > backtest.erased ? (
          <Headline result={backtest} subject="the update" />
        ) : (
          <p>It is written in language 2, which knows what commands and tools do.</p>
        )}
      </Notice>
      {reviewing && (
        <Dialog title="Update the template" wide onClose={close}>
          {kept.length > 0 && (
            <p className="small">
              <Visible
                text={`It keeps ${plural(kept.length, "rule")} of your own: ${kept.map(({ id }) => id).join(", ")}.`}
              />
            </p>
          )}
          <ReviewFor
            mandated={mandated}
            mandate={mandate}
            rewritten
            signLabel="Sign the update"
            onCancel={close}
            onSigned={signed}
          />
        </Dialog>
      )}
    </>
  );
}

/** Offers today's template to an agent whose mandate was made from an older one. */
export default function TemplateUpdate({ agentId }: { agentId: string }): ReactNode {
  const { data: mandated } = useMandated(agentId);
  const current = mandated && !mandated.revoked && mandated.inForce;
  const update = useMemo(() => current && templateUpdateOf(current), [current]);
  return mandated && update && <Offer key={mandated.version} mandated={mandated} update={update} />;
}
