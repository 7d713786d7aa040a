import { Prec, StateEffect, StateField } from "@codemirror/state";
import { keymap, showTooltip, type EditorView, type Tooltip } from "@codemirror/view";

export function isAt(tooltip: Tooltip | null, position: number): boolean {
  return tooltip !== null && tooltip.pos <= position && position <= (tooltip.end ?? tooltip.pos);
}

/** A tooltip that a key or a tap opens. It stays until Escape, or until the cursor leaves it or the text changes. */
export function pinnedTooltip() {
  const pin = StateEffect.define<Tooltip | null>();
  const close = (view: EditorView): boolean => {
    if (!view.state.field(pinned, false)) return false;
    view.dispatch({ effects: pin.of(null) });
    return true;
  };
  const pinned: StateField<Tooltip | null> = StateField.define({
    create: (): Tooltip | null => null,
    update(tooltip, { effects, docChanged, selection }) {
      const asked = effects.find((effect) => effect.is(pin));
      if (asked) return asked.value;
      return docChanged || (selection && !isAt(tooltip, selection.main.head)) ? null : tooltip;
    },
    provide: (field) => [showTooltip.from(field), Prec.high(keymap.of([{ key: "Escape", run: close }]))],
  });
  return { pin, pinned, close };
}
