import { lazy, Loaded, usePlayground } from "..";

const pane = lazy(async () => (await import("./LessonPane")).LessonPane);

export function LessonAside() {
  const study = usePlayground().study.value;
  return study?.lesson ? (
    <Loaded key={study.name} component={pane} properties={{ ...study, lesson: study.lesson }} />
  ) : null;
}
