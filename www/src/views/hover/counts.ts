import { StateEffect, StateField, type Extension } from "@codemirror/state";
import { Decoration, EditorView, ViewPlugin, type DecorationSet } from "@codemirror/view";
import type { Playground } from "..";
import { messages } from "../values/messages";

const setCounts = StateEffect.define<DecorationSet>();

const counts = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { effects, changes }) => effects.find((effect) => effect.is(setCounts))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** "3 instances" after a block's header. CSS draws it, so it is no part of the text and the cursor never meets it. */
export function instanceCounts(playground: Playground, path: string): Extension {
  const { engine, store, language } = playground;
  const t = messages.in(language.value);
  const follow = (view: EditorView) => ({
    destroy: engine.watch(
      "instanceCounts",
      [path],
      ({ lines }, { files }) => {
        if (files.get(path) !== store.files.peek().get(path) || view.composing) return;
        const { doc } = view.state;
        const marks = lines
          .filter(([line]) => line <= doc.lines)
          .map(([line, count]) => {
            const attributes = { "data-instances": t("instances", { count }) };
            return Decoration.line({ attributes }).range(doc.line(line).from);
          });
        view.dispatch({ effects: setCounts.of(Decoration.set(marks, true)) });
      },
      { background: true },
    ),
  });
  return [counts, ViewPlugin.define(follow)];
}
