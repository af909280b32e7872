import type { Overview } from "@sayso/protocol/api";
import type { ReactNode } from "react";
import { Card, formatDuration, Meter, plural } from "../ui/index.ts";

export function waitText(seconds: number): string {
  return seconds < 1 ? "under a second" : formatDuration(seconds * 1000);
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
          {bands.map(({ underSeconds, count }) => (
            <li key={underSeconds}>
              <span>{underSeconds === null ? "Longer" : `Under ${waitText(underSeconds)}`}</span>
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
