import type { Activity } from "@sayso/protocol/api";
import type { ReactNode } from "react";
import { Card, Visible } from "../ui/index.ts";
import type { ProvedStory } from "./prove-story.ts";
import { stepOf } from "./steps.ts";

export function Story({ story, activity }: { story: ProvedStory; activity: Activity }): ReactNode {
  const steps = story.entries.flatMap((proved) => {
    const step = stepOf(proved, activity, story.entries);
    return step ? [{ ...step, index: proved.index, time: proved.entry.time }] : [];
  });
  return (
    <Card title="What happened">
      <ol className="story plain-list">
        {steps.map(({ icon: Icon, tone, title, detail, index, time }) => (
          <li key={index} data-tone={tone} aria-current={index === activity.index ? "step" : undefined}>
            <span className="story-mark">
              <Icon size={16} aria-hidden />
            </span>
            <div className="grow">
              <p className="story-title">
                <Visible text={title} />
              </p>
              {detail && (
                <p className="small">
                  <Visible text={detail} multiline />
                </p>
              )}
              <p className="muted small">
                <time dateTime={time}>
                  {new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" })}
                </time>{" "}
                · entry {index}
              </p>
            </div>
          </li>
        ))}
      </ol>
    </Card>
  );
}
