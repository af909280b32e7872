import { explainCondition } from "@sayso/mandate/explain";
import { type ArgumentChoice, draftRule, type Obstacle, type Span, type Ties } from "@sayso/mandate/suggest";
import type { Call } from "@sayso/protocol";
import type { HeldRequest } from "@sayso/protocol/api";
import { type ReactNode, useMemo, useState } from "react";
import { checkCall } from "../calls/index.ts";
import {
  Button,
  ButtonLink,
  Checkbox,
  Dialog,
  DialogActions,
  Disclosure,
  Loaded,
  Notice,
  Segmented,
  toast,
  Visible,
} from "../ui/index.ts";
import { editorPath } from "./editor-path.ts";
import { Review } from "./review/Review.tsx";
import { type Mandated, useMandated } from "./useMandated.ts";
import { Words } from "./Words.tsx";

const SPANS = [
  { value: "hour", label: "For an hour" },
  { value: "day", label: "For a day" },
  { value: "always", label: "Always" },
] as const;

interface Closing {
  onClose(): void;
  onSigned?(): void;
}

function NoRule({ agentId, obstacle, onClose }: { agentId: string; obstacle: Obstacle } & Closing): ReactNode {
  const [rule] = obstacle.ruleIds;
  return (
    <>
      <Notice tone="neutral" title="No rule can be drafted for this call">
        {obstacle.reason} You can still approve it once.
      </Notice>
      <DialogActions>
        <ButtonLink href={editorPath(agentId, { rule })}>
          {rule ? <Visible text={`Open rule “${rule}”`} /> : "Open the mandate"}
        </ButtonLink>
        <Button variant="primary" onClick={onClose}>
          Back to the request
        </Button>
      </DialogActions>
    </>
  );
}

function Adjustments({
  choices,
  onTie,
}: {
  choices: ArgumentChoice[];
  onTie(arg: string, tied: boolean): void;
}): ReactNode {
  const optional = choices.filter((choice) => choice.optional);
  return (
    optional.length > 0 && (
      <Disclosure summary="Make it narrower or wider">
        <fieldset className="rule-text">
          <legend className="field-label">Allow only when</legend>
          {optional.map(({ arg, condition, tied }) => (
            <Checkbox
              key={arg}
              label={condition && <Words phrase={explainCondition(condition, "allow")} />}
              checked={tied}
              onChange={(checked) => onTie(arg, checked)}
            />
          ))}
        </fieldset>
      </Disclosure>
    )
  );
}

function Offer({ mandated, call, onClose, onSigned }: { mandated: Mandated; call: Call } & Closing): ReactNode {
  const [span, setSpan] = useState<Span>("hour");
  const [ties, setTies] = useState<Ties>(new Map());
  const { agent, inForce, revoked } = mandated;
  const draft = useMemo(
    () => draftRule(inForce, call, { now: Date.now(), revoked, span, ties }),
    [inForce, call, revoked, span, ties],
  );
  if ("reason" in draft) return <NoRule agentId={agent.id} obstacle={draft} onClose={onClose} />;

  const open = draft.choices.filter(({ tied }) => !tied).map(({ arg }) => arg);
  function signed(): void {
    toast("The rule is signed.");
    onClose();
    onSigned?.();
  }
  return (
    <>
      <div className="review-span">
        <Segmented label="For how long" value={span} options={SPANS} onChange={setSpan} />
      </div>
      <Review
        mandated={mandated}
        mandate={draft.mandate}
        signLabel="Sign and allow"
        onCancel={onClose}
        onSigned={signed}
      >
        {open.length > 0 && (
          <p className="muted small">
            Left open, to be anything: <Visible text={open.join(", ")} />.
          </p>
        )}
        <Adjustments choices={draft.choices} onTie={(arg, tied) => setTies(new Map(ties).set(arg, tied))} />
      </Review>
    </>
  );
}

export default function AllowDialog({ request, ...closing }: { request: HeldRequest } & Closing): ReactNode {
  const query = useMandated(request.agent.id);
  const [call] = useState(() => request.call && checkCall(request.call, request.callHash)?.call);
  return (
    <Dialog title="Allow calls like this" loses={false} onClose={closing.onClose}>
      {call ? (
        <Loaded query={query}>{(mandated) => <Offer mandated={mandated} call={call} {...closing} />}</Loaded>
      ) : (
        <Notice tone="danger">This call cannot be read, so no rule can be drafted for it.</Notice>
      )}
    </Dialog>
  );
}
