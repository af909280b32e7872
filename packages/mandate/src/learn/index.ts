export { Learner } from "./learner.ts";
export { type Lesson, withLessons } from "./lessons.ts";
