import { useSignalEffect } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { usePlayground } from "..";
import { EngineError } from "../../engine";
import type { Play } from "../../lesson";
import type { Project } from "../../model";

const QUIET_MILLISECONDS = 400;

/** The project as it was at the last pause in typing, so that keys do not redraw the lesson. */
export function useSettledProject(): Project {
  const { files, options } = usePlayground().store;
  const [settled, setSettled] = useState<Project>(() => ({ files: files.peek(), options: options.peek() }));
  useSignalEffect(() => {
    const project = { files: files.value, options: options.value };
    const settle = (last: Project) =>
      last.files === project.files && last.options === project.options ? last : project;
    const timer = setTimeout(() => setSettled(settle), QUIET_MILLISECONDS);
    return () => clearTimeout(timer);
  });
  return settled;
}

/**
 * What `work` finds in the engine's worker, asked again when `inputs` change.
 * The last answer stays meanwhile; there is none while the engine is stopped, which the page reports by itself.
 */
export function usePlayed<T>(work: (play: Play) => Promise<T>, inputs: readonly unknown[]): T | undefined {
  const { engine } = usePlayground();
  const [answer, setAnswer] = useState<T>();
  const isStopped = engine.paused.value || engine.failure.value !== undefined;
  useEffect(() => {
    if (isStopped) return setAnswer(undefined);
    let isCurrent = true;
    const settle = (value: T | undefined) => isCurrent && setAnswer(value);
    const fail = (error: unknown) => (error instanceof EngineError ? settle(undefined) : reportError(error));
    void work((steps) => engine.ask("play", steps)).then(settle, fail);
    return () => {
      isCurrent = false;
    };
  }, [isStopped, ...inputs]);
  return answer;
}
