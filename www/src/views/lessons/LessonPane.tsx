import { useState } from "preact/hooks";
import { Button, Prose, useMessages, usePlayground, useStyles } from "..";
import { textFor, type Lesson } from "../../lesson";
import { lessonLink } from "./address";
import { Exercise } from "./Exercise";
import { Heading } from "./Heading";
import css from "./lessons.css?inline";
import { Markdown, TextLanguage } from "./Markdown";
import { messages } from "./messages";
import { Prediction } from "./Prediction";
import type { Study } from "./study";
import { COURSE } from "./order";

/** Set by a button that leaves this pane, so that the focus follows to the next lesson's title. */
let isTurningPage = false;

function goTo(fragment: string): void {
  isTurningPage = fragment !== "";
  location.hash = fragment;
}

export function LessonPane(study: Study & { lesson: Lesson }) {
  useStyles(css);
  const t = useMessages(messages);
  const { language, settings, isVeiled } = usePlayground();
  const { name, lesson } = study;
  const text = textFor(lesson, language.value);
  // Only the full page has an address bar to turn pages with.
  const at = settings.value.layout === "page" ? COURSE.findIndex((entry) => entry.name === name) : -1;
  const [previous, current, next] = at < 0 ? [] : [COURSE[at - 1], COURSE[at], COURSE[at + 1]];
  const turn = (to: typeof next) => () => to && goTo(lessonLink(to.name));
  const [takesFocus] = useState(isTurningPage);
  isTurningPage = false;

  return (
    <section class="lesson" aria-label={t("lesson")}>
      {current && (
        <div class="pane-head">
          <span class="lesson-place">
            {t("place", { chapter: t(current.chapter), number: at + 1, total: COURSE.length })}
          </span>
          <div class="pane-tools">
            <Button
              variant="quiet"
              small
              icon="left"
              label={t("previous")}
              disabled={!previous}
              onClick={turn(previous)}
            />
            <Button variant="quiet" small icon="right" label={t("next")} disabled={!next} onClick={turn(next)} />
            <Button variant="quiet" small icon="close" label={t("leave")} onClick={() => goTo("")} />
          </div>
        </div>
      )}
      <TextLanguage.Provider value={text.language}>
        <div class="lesson-body">
          <Heading isTitle takesFocus={takesFocus}>
            <span lang={text.language}>
              <Prose text={text.title} />
            </span>
          </Heading>
          <Markdown text={text.introduction} />
          {text.prediction && <Prediction name={name} lesson={lesson} {...text.prediction} />}
          {!isVeiled.value && (
            <Exercise
              {...study}
              text={text}
              onward={
                next && (
                  <Button variant="primary" onClick={turn(next)}>
                    {t("next")}
                  </Button>
                )
              }
            />
          )}
        </div>
      </TextLanguage.Provider>
    </section>
  );
}
