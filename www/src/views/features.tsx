// Features join the page by the names of their files, and load on demand. See docs/page.md.

import type { ListItem, ListVariable, Problem } from "#engine";
import type { Extension } from "@codemirror/state";
import type { ComponentType } from "preact";
import { usePlayground } from "./hooks";
import { lazy } from "./lazy";
import type { Playground } from "./playground";

/** The default export of `views/FEATURE/extension.ts`. Called for each file that an editor shows. */
export type EditorExtension = (playground: Playground, path: string) => Extension;

/** The default export of `views/FEATURE/NAME.slot.tsx` is shown at that place, with these properties. */
export interface Slots {
  /** After the page's name. */
  "toolbar-start": object;
  /** After Apply. */
  toolbar: object;
  /** A column beside the panes, or above them when there is no room. */
  aside: object;
  /** Inside each item of a list. `index` counts from the start of the whole list. */
  item: { variable: ListVariable; item: ListItem; index: number };
  /** Under each list. */
  list: { variable: ListVariable };
  /** Under the addresses. */
  addresses: object;
  /** Above the plan, under its errors. */
  plan: object;
  /** At the end of each error or warning. `index` is its place in the plan's diagnostics; Apply's have none. */
  problem: { problem: Problem; index?: number };
}

/** Each match as its feature's folder, its file's name and its module. */
function found<T extends object>(importers: Record<string, () => Promise<T>>) {
  return Object.entries(importers).map(([path, importer]) => {
    const [, feature = "", file = ""] = path.split("/");
    return { feature, file, ...lazy(importer) };
  });
}

export const LAZY_TABS = found(import.meta.glob<ComponentType>("./*/tab.tsx", { import: "default" }));
export const EDITOR_EXTENSIONS = found(
  import.meta.glob<EditorExtension>("./*/extension.{ts,tsx}", { import: "default" }),
);
const SLOTS = found(import.meta.glob<ComponentType<object>>("./*/*.slot.tsx", { import: "default" }));

/** Whatever features put at this place. They load after the first plan, so they never delay it. */
export function Slot<Name extends keyof Slots>({ name, ...properties }: { name: Name } & Slots[Name]) {
  const playground = usePlayground();
  if (!playground.hasResult.value && !playground.failure.value) return null;
  return SLOTS.filter(({ file }) => file === `${name}.slot.tsx`).map((slot) => {
    const Component = slot.load();
    return Component && <Component key={slot.feature} {...properties} />;
  });
}
