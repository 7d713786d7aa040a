import type { Lesson } from "../../lesson";
import { sameProject, type Baseline } from "../../model";
import type { Progress } from "./progress";

/** The lesson that a playground is showing. */
export interface Study {
  readonly name: string;
  /** Absent while it is being downloaded. */
  readonly lesson?: Lesson;
  /** Each time that an answer comes to meet every goal. */
  readonly onSolved?: (help: { hints: number; sawSolution: boolean }) => void;
}

/** Whether the plan must stay out of sight, because the learner has yet to predict it. */
export function awaitsPrediction(study: Study | undefined, progress: Progress): boolean {
  return study !== undefined && study.lesson?.choices.length !== 0 && progress.prediction(study.name) === undefined;
}

/** Whether the plan on the screen starts from the state that the lesson's goals are checked against. */
export function hasLessonState({ start }: Lesson, applied: Baseline | null): boolean {
  if (!applied || !start.applied) return applied === start.applied;
  return sameProject(applied, start.applied) && applied.snapshot?.state === start.applied.snapshot?.state;
}
