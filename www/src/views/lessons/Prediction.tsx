import { useId, useState } from "preact/hooks";
import { Button, Icon, useMessages, usePlayground } from "..";
import { trueChoices, type Lesson, type Listing, type Passage } from "../../lesson";
import { usePlayed } from "./grading";
import { Heading } from "./Heading";
import { Markdown, Phrase } from "./Markdown";
import { messages } from "./messages";

interface Properties {
  readonly name: string;
  readonly lesson: Lesson;
  readonly question: Listing;
  readonly answer: Passage;
}

const SKIPPED = -1;

/** No answer is written in the lesson: the right choice is the one that the plan bears out. */
export function Prediction({ name, lesson, question, answer }: Properties) {
  const t = useMessages(messages);
  const { progress } = usePlayground();
  const id = useId();
  const [picked, setPicked] = useState<number>();
  const [hasJustAnswered, setJustAnswered] = useState(false);
  const truth = usePlayed((play) => trueChoices(lesson, play), [lesson]);
  const made = progress.prediction(name);
  const commit = (choice = SKIPPED) => {
    progress.predict(name, choice);
    setPicked(undefined);
    setJustAnswered(true);
  };
  const verdict =
    made === undefined || made === SKIPPED || !truth ? "predict" : truth.includes(made) ? "right" : "wrong";

  const outcome = (choice: Passage, index: number) => {
    const isTrue = truth?.includes(index);
    if (!truth || (!isTrue && index !== made)) return null;
    return (
      <p class={`lesson-choice ${isTrue ? "success" : "error"}`}>
        <Icon name={isTrue ? "check" : "close"} />
        <span class="unseen">{t(isTrue ? "truth" : "chosen")}</span>
        <Phrase text={choice} />
      </p>
    );
  };

  return (
    <section class="stack">
      <Heading takesFocus={hasJustAnswered && made !== undefined}>{t(verdict)}</Heading>
      <div id={id}>
        <Markdown text={question.lead} />
      </div>
      {made === undefined ? (
        <>
          <div class="stack" role="radiogroup" aria-labelledby={id}>
            {question.items.map((choice, index) => (
              <label class="lesson-choice">
                <input type="radio" name={id} checked={picked === index} onChange={() => setPicked(index)} />
                <Phrase text={choice} />
              </label>
            ))}
          </div>
          <div class="row">
            <Button variant="primary" disabled={picked === undefined} onClick={() => commit(picked)}>
              {t("reveal")}
            </Button>
            <Button variant="quiet" onClick={() => commit()}>
              {t("skip")}
            </Button>
          </div>
        </>
      ) : (
        <>
          {question.items.map(outcome)}
          <Markdown text={answer} />
        </>
      )}
    </section>
  );
}
