import type { Overview, VerdictCounts } from "@sayso/protocol/api";
import { type ReactNode, useState } from "react";
import { Card, Disclosure } from "../ui/index.ts";

type Series = keyof VerdictCounts;
type Point = Overview["series"][number];

const LABELS: Record<Series, string> = { allowed: "Allowed", held: "Held", denied: "Denied" };
const SERIES = Object.keys(LABELS) as Series[];
const MOST_TICKS = 7;

const figure = (count: number): string => count.toLocaleString("en");

/** A round number at or above the tallest bar, whose half is whole. */
function ceilingOver(tallest: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(tallest, 1)));
  const rounded = [1, 2, 3, 4, 6, 8, 10].map((step) => step * power).find((top) => top >= tallest && top % 2 === 0);
  return rounded ?? 2;
}

function Table({ series, nameOf }: { series: Point[]; nameOf(point: Point): string }): ReactNode {
  return (
    <table className="figures-table">
      <thead>
        <tr>
          {["When", ...Object.values(LABELS)].map((label) => (
            <th key={label} scope="col">
              {label}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {series.toReversed().map((point) => (
          <tr key={point.start}>
            <th scope="row">{nameOf(point)}</th>
            {SERIES.map((name) => (
              <td key={name}>{figure(point[name])}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Stacked bars. The legend gives the figures of the bar pointed at, and hides a series that dwarfs the others. */
export function VerdictChart({ overview: { series, step, totals } }: { overview: Overview }): ReactNode {
  const [hidden, setHidden] = useState<Series[]>([]);
  const [pointedAt, setPointedAt] = useState<string | null>(null);
  const shown = SERIES.filter((name) => !hidden.includes(name));
  const top = ceilingOver(Math.max(...series.map((point) => shown.reduce((sum, name) => sum + point[name], 0))));
  const pointed = series.find(({ start }) => start === pointedAt);
  const clock = { hour: "2-digit", minute: "2-digit" } as const;
  const date = { day: "numeric", month: "short" } as const;
  const nameOf = ({ start }: Point): string =>
    new Date(start).toLocaleString(undefined, { weekday: "short", ...(step === "hour" ? clock : date) });
  const tickOf = ({ start }: Point): string =>
    new Date(start).toLocaleString(
      undefined,
      step === "hour" ? clock : series.length > MOST_TICKS ? date : { weekday: "short" },
    );
  const stride = series.length > MOST_TICKS ? Math.ceil(series.length / 4) : 1;
  const summary = SERIES.map((name) => `${figure(totals[name])} ${name}`).join(", ");

  return (
    <Card title="Calls" description={pointed ? nameOf(pointed) : `By ${step}, as the mandate first judged them`}>
      <fieldset className="chart-legend" aria-label="Series to show">
        {SERIES.map((name) => (
          <label key={name} data-series={name}>
            <input
              type="checkbox"
              checked={shown.includes(name)}
              onChange={({ target }) =>
                setHidden(target.checked ? hidden.filter((other) => other !== name) : [...hidden, name])
              }
            />
            {LABELS[name]} <strong>{figure((pointed ?? totals)[name])}</strong>
          </label>
        ))}
      </fieldset>
      <div className="chart" role="img" aria-label={`Calls by ${step}: ${summary}. The table below has each figure.`}>
        <div className="chart-scale">
          {[top, top / 2, 0].map((mark) => (
            <span key={mark}>{mark.toLocaleString("en", { notation: "compact" })}</span>
          ))}
        </div>
        <div className="chart-bars" onPointerLeave={({ pointerType }) => pointerType === "mouse" && setPointedAt(null)}>
          {series.map((point, at) => (
            <div
              key={point.start}
              className="chart-bar"
              data-pointed={point === pointed || undefined}
              onPointerEnter={() => setPointedAt(point.start)}
            >
              {shown.map(
                (name) =>
                  point[name] > 0 && (
                    <i key={name} data-series={name} style={{ height: `${(100 * point[name]) / top}%` }} />
                  ),
              )}
              {at % stride === Math.floor(stride / 2) && <span>{tickOf(point)}</span>}
            </div>
          ))}
        </div>
      </div>
      <Disclosure summary="Show as a table">
        <Table series={series} nameOf={nameOf} />
      </Disclosure>
    </Card>
  );
}
