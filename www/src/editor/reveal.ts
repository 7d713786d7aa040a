import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, type DecorationSet } from "@codemirror/view";

const MOST_LINES = 500;
const MARK = Decoration.line({ class: "cm-revealed" });

export const setRevealed = StateEffect.define<{ from: number; to: number } | undefined>();

/** Tints the lines that a link points at, until the text is edited or clicked. */
export const revealedLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, selection, newDoc }) {
    const effect = effects.find((effect) => effect.is(setRevealed));
    if (!effect?.is(setRevealed)) return docChanged || selection ? Decoration.none : marks;
    if (!effect.value) return Decoration.none;
    const first = newDoc.lineAt(effect.value.from).number;
    const length = Math.min(newDoc.lineAt(effect.value.to).number - first + 1, MOST_LINES);
    return Decoration.set(Array.from({ length }, (_, index) => MARK.range(newDoc.line(first + index).from)));
  },
  provide: (field) => EditorView.decorations.from(field),
});
