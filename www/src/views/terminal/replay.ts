import { useEffect } from "preact/hooks";
import { usePlayground } from "../hooks";

/** Types the commands that a link or an element carries into the terminal, once. Reset brings them back. */
export function useReplay(isWanted = true): void {
  const playground = usePlayground();
  const { store } = playground;
  useEffect(() => {
    if (!isWanted) return;
    return store.scenario.subscribe(({ commands }) => {
      if (!commands) return;
      void import("./terminal").then(({ terminalOf }) => {
        if (store.scenario.peek().commands !== commands) return;
        store.amend((scenario) => ({ ...scenario, commands: undefined }));
        const terminal = terminalOf(playground);
        terminal.entries.value = [];
        terminal.draft.value = commands.join("\n");
        terminal.submit();
      });
    });
  }, [playground, isWanted]);
}
