import { render } from "preact";
import { warmUp } from "../engine";
import type { Store } from "../model";
import { PlaygroundContext } from "../views/hooks";
import { LightApp } from "../views/light/LightApp";
import { LiveBlock } from "../views/light/live-block";
import { Playground } from "../views/playground";
import type { MountOptions } from "./mount";

export interface LightOptions extends Pick<MountOptions, "settings" | "actions"> {
  /** A code block, or a whole project. */
  readonly block: LiveBlock | Store;
  readonly onClose?: () => void;
}

/** Shows the light layout in a shadow root, until its `dispose()`. */
export function mountLight(root: ShadowRoot, { block, settings, actions = [], onClose }: LightOptions): Playground {
  warmUp();
  const live = block instanceof LiveBlock ? block : undefined;
  const playground = new Playground(root, block instanceof LiveBlock ? block.store : block, settings);
  if (live) playground.onDispose(live.follow(playground.engine));
  render(
    <PlaygroundContext.Provider value={playground}>
      <LightApp block={live} actions={actions} onClose={onClose} />
    </PlaygroundContext.Provider>,
    root,
  );
  playground.onDispose(() => render(null, root));
  return playground;
}
