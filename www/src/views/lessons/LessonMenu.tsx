import { Dialog, Icon, Prose, useMessages, usePlayground, useStyles } from "..";
import { lessonLink } from "./address";
import css from "./lessons.css?inline";
import { messages } from "./messages";
import { CHAPTERS, COURSE } from "./order";

const TITLES = import.meta.glob<string>("./*/*.md", {
  base: "../../../lessons",
  query: "?title",
  import: "default",
  eager: true,
});

export function LessonMenu({ onClose }: { onClose: () => void }) {
  useStyles(css);
  const t = useMessages(messages);
  const { progress, study, language } = usePlayground();
  const solved = COURSE.filter(({ name }) => progress.isSolved(name)).length;
  return (
    <Dialog title={t("lessons")} wide onClose={onClose}>
      <p class="muted">{t("progress", { count: solved, total: COURSE.length })}</p>
      <div class="lesson-chapters">
        {CHAPTERS.map(([chapter, names]) => (
          <section key={chapter}>
            <h3>{t(chapter)}</h3>
            <ol>
              {names.map((name) => (
                <li key={name}>
                  <a href={lessonLink(name)} aria-current={study.value?.name === name && "page"} onClick={onClose}>
                    <span class={progress.isSolved(name) ? "lesson-mark met" : "lesson-mark"} aria-hidden="true">
                      {progress.isSolved(name) ? (
                        <Icon name="check" />
                      ) : (
                        COURSE.findIndex((entry) => entry.name === name) + 1
                      )}
                    </span>
                    <Prose text={TITLES[`./${name}/${language.value}.md`] ?? name} />
                    {progress.isSolved(name) && <span class="unseen">{t("solved")}</span>}
                  </a>
                </li>
              ))}
            </ol>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
