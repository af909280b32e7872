import { languageOf, type Mandate } from "@sayso/mandate";
import { allowsEverything } from "@sayso/mandate/diff";
import { explainRule } from "@sayso/mandate/explain";
import type { Learner, Lesson } from "@sayso/mandate/learn";
import { visibleText } from "@sayso/protocol";
import { counted, listOf } from "../shared/words.ts";
import { HISTORIES } from "./histories/all.ts";
import type { Sources } from "./sources.ts";

const seen = ({ calls, example }: Lesson): string => `Seen ${counted(calls, "time")}, as in: ${example}`;

/** A file has no other place for a rule's count and example. */
export function describe(lesson: Lesson): Lesson {
  return { ...lesson, rules: lesson.rules.map((rule) => ({ ...rule, description: seen(lesson) })) };
}

function lessonLines(lesson: Lesson, base: Mandate): string[] {
  const rules = lesson.rules.map((rule) => explainRule(rule, { now: Date.now() }, languageOf(base)).text);
  const lists = Object.entries(lesson.sandbox ?? {}).map(
    ([name, items]) => `Add ${listOf(items.map(String))} to sandbox.${name}.`,
  );
  return ["", ...[...rules, ...lists].map((text) => `+ ${text}`), `  ${seen(lesson)}`];
}

function nothingFound({ files, machine }: Sources): string {
  if (files.length > 0) return "There were no calls to learn from, so the mandate is as it was.";
  const agents = listOf(HISTORIES.map(({ title }) => title));
  return `No calls were found for ${machine.cwd} in the history of ${agents}, so the mandate is as it was. Run this in the project's folder.`;
}

interface Learned {
  base: Mandate;
  learner: Learner;
  lessons: Lesson[];
  sources: Sources;
}

/** What was read, what was learned and what will still ask, for a person. */
export function report({ base, learner, lessons, sources }: Learned): string {
  if (learner.calls === 0) return visibleText(nothingFound(sources));
  const blanket = lessons.length > 0 && base.rules.find(allowsEverything);
  const left = learner.obstacles().map(({ reason, ruleIds, questions }) => {
    return `- ${counted(questions, "call")}: ${reason}${ruleIds.length > 0 ? ` (${ruleIds.join(", ")})` : ""}`;
  });
  const lines = [
    `Read ${counted(learner.calls, "call")} from ${listOf(sources.found, 3)}. The base does not cover ${learner.stopped}.`,
    ...(blanket ? [`The learned rules replace "${blanket.id}", which allows everything.`] : []),
    ...lessons.flatMap((lesson) => lessonLines(lesson, base)),
    ...(left.length > 0 ? ["", "Not learned:", ...left] : []),
    "",
    lessons.length > 0
      ? "Read the new rules, then paste the mandate into the editor's JSON view and sign it."
      : "There is no routine to add, so the mandate is as it was.",
  ];
  return lines.map(visibleText).join("\n");
}
