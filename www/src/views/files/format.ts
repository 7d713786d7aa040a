// `terraform fmt` for one file: the Format button, and Shift+Alt+F.

import { EditorView } from "@codemirror/view";
import { isFormattable, withFile } from "../../model";
import type { Playground } from "../playground";
import type { EditorExtension } from "./extensions";
import { messages } from "./messages";

export async function formatFile(playground: Playground, path: string): Promise<void> {
  if (playground.isReadOnly(path) || !playground.store.files.peek().has(path)) return;
  const before = playground.store.files.peek().get(path);
  const text = await playground.engine.edit("formatted", [path], (scenario, text) =>
    text === undefined ? scenario : withFile(scenario, path, text),
  );
  const t = messages.in(playground.language.peek());
  if (text === undefined) playground.notify({ kind: "warning", text: t("notFormatted") });
  else if (text === before) playground.notify({ kind: "info", text: t("alreadyFormatted") });
}

const extension: EditorExtension = (playground, path) =>
  EditorView.domEventHandlers({
    // On a Mac, Alt turns the key's letter into another character, so only its position tells.
    keydown: ({ code, altKey, shiftKey, ctrlKey, metaKey }) => {
      const isShortcut = code === "KeyF" && altKey && shiftKey && !ctrlKey && !metaKey && isFormattable(path);
      if (isShortcut) void formatFile(playground, path);
      return isShortcut;
    },
  });

export default extension;
