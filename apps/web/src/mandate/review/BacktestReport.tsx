import type { Backtest, CallGroup } from "@sayso/protocol/api";
import { Fragment, type ReactNode } from "react";
import { toolName } from "../../calls/index.ts";
import { Disclosure, Meter, Notice, plural, Visible } from "../../ui/index.ts";

function Calls({ group }: { group: CallGroup }): ReactNode {
  const others = group.count - group.tools.reduce((sum, { count }) => sum + count, 0);
  return (
    <ul className="plain-list stack-sm past-calls">
      {group.tools.map((tool) => (
        <li key={`${tool.server} ${tool.tool}`}>
          <p className="row spread">
            <strong>
              <Visible text={toolName(tool)} />
            </strong>
            <span className="muted">{plural(tool.count, "call")}</span>
          </p>
          {tool.examples.map(({ index, preview }) => (
            <a key={index} href={`/audit/${index}`} target="_blank" rel="noreferrer">
              <Visible text={preview || "No arguments"} />
            </a>
          ))}
        </li>
      ))}
      {others > 0 && <li className="muted">And {plural(others, "call")} to other tools.</li>}
    </ul>
  );
}

function Group({ verb, noun = "past call", group }: { verb: string; noun?: string; group: CallGroup }): ReactNode {
  return (
    group.count > 0 && (
      <Disclosure summary={`Newly ${verb} ${plural(group.count, noun)}`} open={group.count <= 3}>
        <Calls group={group} />
      </Disclosure>
    )
  );
}

function notesOn({ questions, spared, alreadySpared, overLimit, erased }: Backtest): string[] {
  return [
    spared > alreadySpared &&
      `It would have spared you ${spared.toLocaleString("en")} of ${plural(questions, "question")} that were really asked.`,
    overLimit > 0 && `Its limits would have held ${plural(overLimit, "call")}.`,
    erased > 0 && `${plural(erased, "call")} could not be tried, because the arguments are erased.`,
  ].filter((note) => note !== false);
}

/** The draft beside today's mandate, in one sentence or two. */
export function Headline({ result, subject = "this" }: { result: Backtest; subject?: string }): ReactNode {
  const { days, calls, erased, verdicts } = result;
  const { current, draft } = verdicts;
  const stops = ({ hold, deny }: typeof draft): string =>
    `asks about ${hold.toLocaleString("en")}${current.deny + draft.deny > 0 ? ` and denies ${deny.toLocaleString("en")}` : ""}`;
  return (
    <p>
      Of {plural(calls - erased, "call")} in the last {days} days,{" "}
      <strong>
        {subject} {stops(draft)}
      </strong>
      {stops(draft) === stops(current) ? ", as today's mandate does." : `. Today's mandate ${stops(current)}.`}
    </p>
  );
}

function Comparison({ result }: { result: Backtest }): ReactNode {
  const { calls, erased, verdicts } = result;
  const rows = { Today: verdicts.current, "With this": verdicts.draft };
  return (
    <>
      <Headline result={result} />
      <div className="comparison small muted" aria-hidden>
        {Object.entries(rows).map(([label, { hold, deny }]) => (
          <Fragment key={label}>
            {label}
            <Meter share={(hold + deny) / Math.max(1, calls - erased)} tone="warn" />
          </Fragment>
        ))}
      </div>
    </>
  );
}

/** What signing does at once to the requests that are open. */
export function AtOnce({ result: { released, turnedDown } }: { result: Backtest }): ReactNode {
  const effects = [
    released > 0 && `releases ${plural(released, "waiting request")}`,
    turnedDown > 0 && `denies ${plural(turnedDown, "open request")}`,
  ].filter(Boolean);
  return effects.length > 0 && <p className="small">Signing {effects.join(" and ")}.</p>;
}

export function BacktestReport({ result }: { result: Backtest }): ReactNode {
  const { days, calls, overruled } = result;
  if (calls === 0)
    return (
      <p className="muted small">This agent made no calls in the last {days} days, so there is nothing to try it on.</p>
    );
  const notes = notesOn(result);
  return (
    <div className="stack-sm">
      {overruled.count > 0 && (
        <Notice tone="danger" title={`This allows ${plural(overruled.count, "call")} that a person refused`}>
          <Calls group={overruled} />
        </Notice>
      )}
      <Comparison result={result} />
      {notes.length > 0 && <p className="muted small">{notes.join(" ")}</p>}
      <Group verb="allows" noun="waiting call" group={result.releasedCalls} />
      <Group verb="allows" group={result.newlyAllowed} />
      <Group verb="asks about" group={result.newlyHeld} />
      <Group verb="denies" group={result.newlyDenied} />
    </div>
  );
}
