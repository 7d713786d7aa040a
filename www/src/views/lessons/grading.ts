import { useEffect, useState } from "preact/hooks";
import { usePlayground } from "..";
import { EngineError } from "../../engine";
import type { Play } from "../../lesson";

/**
 * What `work` finds in the engine's worker, once `inputs` have stayed the same for `delay` milliseconds.
 * The last answer stays meanwhile; there is none while the engine is stopped, which the page reports by itself.
 */
export function usePlayed<T>(work: (play: Play) => Promise<T>, inputs: readonly unknown[], delay = 0): T | undefined {
  const { engine } = usePlayground();
  const [answer, setAnswer] = useState<T>();
  const isStopped = engine.paused.value || engine.failure.value !== undefined;
  useEffect(() => {
    if (isStopped) return setAnswer(undefined);
    let isCurrent = true;
    const settle = (value: T | undefined) => isCurrent && setAnswer(value);
    const fail = (error: unknown) => (error instanceof EngineError ? settle(undefined) : reportError(error));
    const timer = setTimeout(() => void work((steps) => engine.ask("play", steps)).then(settle, fail), delay);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [isStopped, ...inputs]);
  return answer;
}
