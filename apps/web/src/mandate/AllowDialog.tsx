import { languageOf, type Rule } from "@sayso/mandate";
import { explainCondition, literal, type Phrase, phraseText } from "@sayso/mandate/explain";
import {
  type ArgumentChoice,
  blankMandate,
  draftOffers,
  type Obstacle,
  type RuleDraft,
  type Span,
  type Ties,
  type Width,
} from "@sayso/mandate/suggest";
import type { Call } from "@sayso/protocol";
import type { HeldRequest } from "@sayso/protocol/api";
import { type ReactNode, useMemo, useState } from "react";
import { checkCall } from "../calls/index.ts";
import {
  Button,
  ButtonLink,
  Checkbox,
  Choices,
  Dialog,
  DialogActions,
  Disclosure,
  Loaded,
  Notice,
  plural,
  Segmented,
  toast,
  Visible,
} from "../ui/index.ts";
import { editorPath } from "./editor-path.ts";
import { Review } from "./review/Review.tsx";
import { useBacktest } from "./review/useBacktest.ts";
import { type Mandated, useMandated } from "./useMandated.ts";
import { Words } from "./Words.tsx";

const SPANS = [
  { value: "run", label: "This run" },
  { value: "hour", label: "An hour" },
  { value: "day", label: "A day" },
  { value: "always", label: "Always" },
] as const;

const WIDTH_LABELS: Record<Width, string> = {
  exact: "Exactly this call",
  similar: "Similar calls",
  wide: "A wide range",
};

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

/** What tells one width's rule from another's. The review has the rule in full. */
function gistOf({ when = [] }: Rule): Phrase[] {
  const isAboutCommands = when.some(({ shell, does }) => shell ?? does);
  const telling = isAboutCommands ? when.filter(({ within }) => !within).slice(0, 1) : when;
  const phrases = telling.flatMap((test) => test.shell?.map(literal) ?? [explainCondition(test, "allow")]);
  return when.length > 0 ? phrases : [["Any arguments"]];
}

/** What one width would let through, among the calls that wait and those of the past. */
function Reach({ mandated, draft }: { mandated: Mandated; draft: RuleDraft }): ReactNode {
  const { data, error } = useBacktest(mandated, draft.mandate);
  const refused = data?.overruled.count ?? 0;
  return (
    <>
      {(draft.width === "exact" ? [] : draft.rules.flatMap(gistOf)).map((phrase) => (
        <span key={phraseText(phrase)} className="offer-gist">
          <Words phrase={phrase} />{" "}
        </span>
      ))}
      {data
        ? `Newly allows ${plural(data.newlyAllowed.count, "past call")}. Releases ${data.released} waiting.`
        : error
          ? "It could not be tried on past calls."
          : "Trying it on past calls…"}
      {refused > 0 && <strong> A person refused {refused} of them.</strong>}
    </>
  );
}

interface OfferProps extends Closing {
  mandated: Mandated;
  call: Call;
  run: HeldRequest["run"];
}

function Offer({ mandated, call, run, onClose, onSigned }: OfferProps): ReactNode {
  const { agent, inForce, revoked } = mandated;
  const base = useMemo(() => inForce ?? blankMandate(agent.languages), [inForce, agent.languages]);
  const runId = run && run.state !== "ended" && run.state !== "stopped" && languageOf(base) > 1 ? run.id : undefined;
  // A run that ends meanwhile stays on offer, since falling back to an hour would widen what is about to be signed.
  const [offeredRun] = useState(runId);
  const [span, setSpan] = useState<Span>(offeredRun ? "run" : "hour");
  const [choice, setChoice] = useState<{ width: Width; ties: Ties }>({ width: "similar", ties: new Map() });
  const offers = useMemo(
    () => draftOffers(base, call, { now: Date.now(), revoked, span, run: offeredRun, ...choice }),
    [base, call, revoked, span, offeredRun, choice],
  );
  if ("reason" in offers) return <NoRule agentId={agent.id} obstacle={offers} onClose={onClose} />;

  const { all, chosen: draft } = offers;
  const open = draft.choices.filter(({ tied }) => !tied).map(({ arg }) => arg);
  function signed(): void {
    toast("The rule is signed.");
    onClose();
    onSigned?.();
  }
  return (
    <>
      <div className="review-span">
        <Segmented
          label="For how long"
          value={span}
          options={SPANS.filter(({ value }) => value !== "run" || offeredRun)}
          onChange={setSpan}
        />
      </div>
      {all.length > 1 && (
        <Choices
          label="Allow"
          value={draft.width}
          options={all.map((offer) => ({
            value: offer.width,
            label: WIDTH_LABELS[offer.width],
            hint: <Reach mandated={mandated} draft={offer} />,
          }))}
          onChange={(width) => setChoice({ width, ties: new Map() })}
        />
      )}
      {draft.width === "wide" && (
        <Notice tone="warn">
          A wide rule also allows calls that do quite other things than this one. Read it first.
        </Notice>
      )}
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
        <Adjustments
          choices={draft.choices}
          onTie={(arg, tied) => setChoice({ width: draft.width, ties: new Map(choice.ties).set(arg, tied) })}
        />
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
        <Loaded query={query}>
          {(mandated) => <Offer mandated={mandated} call={call} run={request.run} {...closing} />}
        </Loaded>
      ) : (
        <Notice tone="danger">This call cannot be read, so no rule can be drafted for it.</Notice>
      )}
    </Dialog>
  );
}
