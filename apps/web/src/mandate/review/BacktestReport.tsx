import type { Backtest, CallGroup } from "@sayso/protocol/api";
import type { ReactNode } from "react";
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

function Group({ verb, group }: { verb: string; group: CallGroup }): ReactNode {
  return (
    group.count > 0 && (
      <Disclosure summary={`Newly ${verb} ${plural(group.count, "past call")}`} open={group.count <= 3}>
        <Calls group={group} />
      </Disclosure>
    )
  );
}

function notesOn({ alreadySpared, released, overLimit, erased }: Backtest): string[] {
  return [
    alreadySpared > 0 && `The current mandate already spares ${alreadySpared.toLocaleString("en")} of them.`,
    released > 0 && `Signing releases ${plural(released, "waiting request")}.`,
    overLimit > 0 && `Its limits would have held ${plural(overLimit, "call")}.`,
    erased > 0 && `${plural(erased, "call")} could not be tried, because the arguments are erased.`,
  ].filter((note) => note !== false);
}

export function BacktestReport({ result }: { result: Backtest }): ReactNode {
  const { days, calls, questions, spared, overruled } = result;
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
      {questions === 0 ? (
        <p>
          Nothing was asked in the last {days} days, in {plural(calls, "call")}.
        </p>
      ) : (
        <>
          <p>
            In the last {days} days, this would have spared you{" "}
            <strong>
              {spared.toLocaleString("en")} of {plural(questions, "question")}
            </strong>
            .
          </p>
          <Meter share={spared / questions} />
        </>
      )}
      {notes.length > 0 && <p className="muted small">{notes.join(" ")}</p>}
      <Group verb="allows" group={result.newlyAllowed} />
      <Group verb="asks about" group={result.newlyHeld} />
      <Group verb="denies" group={result.newlyDenied} />
    </div>
  );
}
