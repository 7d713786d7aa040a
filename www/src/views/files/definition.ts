// Go to definition: F12, or a click with Ctrl or ⌘.

import { EditorView, keymap } from "@codemirror/view";
import { fileOffset } from "../../editor";
import { textOf } from "../../model";
import type { EditorExtension } from "./extensions";

const extension: EditorExtension = (playground, path) => {
  const go = (position: number | null) => {
    if (position === null) return false;
    const offset = fileOffset(textOf(playground.store.files.peek().get(path)), position);
    // The page reports a stopped engine by itself.
    playground.engine.ask("definition", path, offset).then(
      (location) => location && playground.reveal(location, true),
      () => {},
    );
    return true;
  };
  return [
    keymap.of([{ key: "F12", run: (view) => go(view.state.selection.main.head) }]),
    EditorView.domEventHandlers({
      mousedown: (event, view) => event.button === 0 && (event.ctrlKey || event.metaKey) && go(view.posAtCoords(event)),
    }),
  ];
};

export default extension;
