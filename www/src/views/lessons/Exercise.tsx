import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Button, Icon, Notice, Prose, useMessages, usePlayground } from "..";
import { grade, type Lesson, type LessonText } from "../../lesson";
import { withFileOpen } from "../../model";
import { describeMiss } from "./findings";
import { usePlayed, useSettledProject } from "./grading";
import { Heading } from "./Heading";
import { Markdown, Phrase } from "./Markdown";
import { messages } from "./messages";
import { hasLessonState, type Study } from "./study";

interface Properties extends Study {
  readonly lesson: Lesson;
  readonly text: LessonText;
  /** Where to go once it is solved. */
  readonly onward: ComponentChildren;
}

/** In a narrower playground the lesson is above the editors, and may be out of sight. */
const STACKED_PIXELS = 720;

export function Exercise({ name, lesson, text, onSolved, onward }: Properties) {
  const t = useMessages(messages);
  const playground = usePlayground();
  const { store, progress, language } = playground;
  const [hints, setHints] = useState(0);
  const [sawSolution, setSawSolution] = useState(false);
  const project = useSettledProject();
  const misses = usePlayed((play) => grade(lesson, project, play), [lesson, project.files, project.options]);
  const met = misses?.filter((miss) => !miss).length ?? 0;
  const isPlanGraded = hasLessonState(lesson, store.applied.value);
  // Applying a right answer takes nothing away. Otherwise the plan on the screen must bear the goals out.
  const solvedWith = useRef<unknown>(undefined);
  if (met === lesson.goals.length && isPlanGraded) solvedWith.current = project;
  const isSolved = met === lesson.goals.length && solvedWith.current === project;
  const firstMiss = misses?.find((miss) => miss);

  useEffect(() => {
    if (!isSolved) return;
    progress.solve(name);
    if (playground.root.host.clientWidth < STACKED_PIXELS) playground.notify({ kind: "success", text: t("solved") });
    onSolved?.({ hints, sawSolution });
  }, [isSolved]);

  const putSolution = () => {
    const changed = [...lesson.solution.files].filter(([path, text]) => lesson.start.files.get(path) !== text);
    const solved = { ...lesson.start, ...lesson.solution, tab: store.tab.peek(), lesson: store.start.peek().lesson };
    store.change(() => changed.map(([path]) => path).reduce(withFileOpen, solved));
    playground.notify({ kind: "info", text: t("usedSolution") });
  };

  const restoreState = (
    <Button small onClick={() => store.change((scenario) => ({ ...scenario, applied: lesson.start.applied }))}>
      {t("restoreState")}
    </Button>
  );

  return (
    <section class="stack">
      <Heading>{t("task")}</Heading>
      <Markdown text={text.task.lead} />
      <ul class="lesson-goals">
        {text.task.items.map((goal, index) => {
          const isMet = misses !== undefined && !misses[index];
          return (
            <li>
              <span class={isMet ? "lesson-mark met" : "lesson-mark"}>
                {isMet && <Icon name="check" />}
                <span class="unseen">{t(isMet ? "met" : "unmet")}</span>
              </span>
              <div>
                <Phrase text={goal} />
              </div>
            </li>
          );
        })}
      </ul>
      <p class="unseen" role="status">
        {misses && (isSolved ? t("solved") : t("goals", { count: met, total: misses.length }))}
      </p>
      {text.hints.slice(0, hints).map((hint, index) => (
        <div class="lesson-help">
          <Heading takesFocus>{t("hint", { number: index + 1 })}</Heading>
          <Markdown text={hint} />
        </div>
      ))}
      {(sawSolution || isSolved) && (
        <div class="lesson-help">
          <Heading takesFocus={sawSolution}>{t("solution")}</Heading>
          <Markdown text={text.solution} />
          <Button small onClick={putSolution}>
            {t("useSolution")}
          </Button>
        </div>
      )}
      {!isSolved && (
        <div class="row">
          {hints < text.hints.length && <Button onClick={() => setHints(hints + 1)}>{t("showHint")}</Button>}
          {!sawSolution && (
            <Button variant="quiet" onClick={() => setSawSolution(true)}>
              {t("showSolution")}
            </Button>
          )}
        </div>
      )}
      <div class="lesson-verdict stack">
        {!isPlanGraded && (
          <Notice kind={isSolved ? "info" : "warning"} actions={restoreState}>
            {t("otherState")}
          </Notice>
        )}
        {isSolved && (
          <Notice kind="success" actions={onward}>
            <strong>{t("solved")}</strong>
          </Notice>
        )}
        {firstMiss && isPlanGraded && (
          <Notice kind="info">
            <strong>{t("goals", { count: met, total: lesson.goals.length })}</strong>{" "}
            <span class="lesson-finding">
              <Prose text={describeMiss(firstMiss, language.value)} />
            </span>
          </Notice>
        )}
      </div>
    </section>
  );
}
