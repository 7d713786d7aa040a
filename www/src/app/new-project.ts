import { computed, effect, untracked } from "@preact/signals";
import { hasExampleState, withoutExample } from "../model";
import type { Playground } from "../views";
import { messages } from "./messages";

/** Code that is pasted over the example has nothing to do with the example's state, so its plan starts from none. */
export function recogniseNewProjects(playground: Playground): void {
  const { store, engine, study, language } = playground;
  const isAtRisk = computed(() => !study.value && hasExampleState(store.scenario.value));
  const setExampleAside = () => {
    // This is no step of its own, so that one Undo takes back the paste and brings back the state.
    store.amend(withoutExample);
    playground.notify({ kind: "info", text: messages.in(language.peek())("exampleSetAside") });
  };
  const watch = () =>
    engine.watch("isNewProject", [], (isNew, { files }) => isNew && files === store.files.peek() && setExampleAside());
  effect(() => (isAtRisk.value ? untracked(watch) : undefined));
}
