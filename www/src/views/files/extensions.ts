// What the editors gain once there is a plan. Each is downloaded then, so that it never delays the first one.

import type { Extension } from "@codemirror/state";
import { lazy } from "../lazy";
import type { Playground } from "../playground";

/** Called for each file that an editor shows. */
export type EditorExtension = (playground: Playground, path: string) => Extension;

export const EDITOR_EXTENSIONS = [
  lazy<EditorExtension>(async () => (await import("../completion/extension")).default),
  lazy<EditorExtension>(async () => (await import("./definition")).default),
  lazy<EditorExtension>(async () => (await import("./format")).default),
  lazy<EditorExtension>(async () => (await import("../fixes/extension")).default),
  lazy<EditorExtension>(async () => (await import("../hover/extension")).default),
];
