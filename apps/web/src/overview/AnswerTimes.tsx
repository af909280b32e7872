import type { Overview } from "@sayso/protocol/api";
import type { ReactNode } from "react";
import { Card, formatDuration, Meter, plural } from "../ui/index.ts";

export function waitText(seconds: number): string {
  return seconds < 1 ? "under a second" : formatDuration(seconds * 1000);
}

function bandName(from: number | null, to: number | null): string {
  const [low, high] = [from, to].map((seconds) => seconds && waitText(seconds).replace(/ (s|min|h).*/, " $1"));
  if (low && high) return `${low} to ${high}`;
  return high ? `Under ${high}` : `Over ${low}`;
}

export function AnswerTimes({ answers }: { answers: Overview["answers"] }): ReactNode {
  const { bands, slowestTenthSeconds, approved, denied, missed } = answers;
  const tallest = Math.max(...bands.map(({ count }) => count));
  const description =
    slowestTenthSeconds === null
      ? "No question was answered in this time."
      : `Nine in ten were answered within ${waitText(Math.max(1, slowestTenthSeconds))}.`;
  return (
    <Card title="Time to answer" description={description}>
      {tallest > 0 && (
        <ul className="plain-list bands">
          {bands.map(({ underSeconds, count }, at) => (
            <li key={underSeconds}>
              <span>{bandName(bands[at - 1]?.underSeconds ?? null, underSeconds)}</span>
              <Meter share={count / tallest} />
              <strong>{count.toLocaleString("en")}</strong>
            </li>
          ))}
        </ul>
      )}
      <p className="muted small">
        {plural(approved, "request")} approved, {denied.toLocaleString("en")} denied, {missed.toLocaleString("en")}{" "}
        expired unanswered.
      </p>
    </Card>
  );
}
