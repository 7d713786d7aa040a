import type { Signal } from "@preact/signals";
import { render, type ComponentType } from "preact";
import { warmUp } from "../engine";
import type { Settings, Store } from "../model";
import { PlaygroundContext } from "../views/hooks";
import type { Progress } from "../views/lessons/progress";
import { Playground } from "../views/playground";
import { App } from "../views/shell/App";

export interface MountOptions {
  readonly store: Store;
  /** The language switch writes to this. */
  readonly settings: Signal<Settings>;
  /** More items for the toolbar. */
  readonly actions?: readonly ComponentType[];
  /** A row of its own under the toolbar. */
  readonly Bar?: ComponentType;
  /** Plans nothing until the user says so. */
  readonly paused?: boolean;
  /** Where lessons keep what was solved; in memory if absent. */
  readonly progress?: Progress;
}

/** Shows a playground in a shadow root, until its `dispose()`. It never touches the focus, the scroll or the URL. */
export function mount(
  root: ShadowRoot,
  { store, settings, actions = [], Bar, paused, progress }: MountOptions,
): Playground {
  warmUp();
  const playground = new Playground(root, store, settings, paused, progress);
  render(
    <PlaygroundContext.Provider value={playground}>
      <App actions={actions} Bar={Bar} />
    </PlaygroundContext.Provider>,
    root,
  );
  playground.onDispose(() => render(null, root));
  return playground;
}
