import { Prec, type Extension } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, type Tooltip } from "@codemirror/view";
import { render } from "preact";
import { textOf } from "../../model";
import type { Playground } from "..";
import { fileOffset } from "../../editor";
import { isAt, pinnedTooltip } from "../../editor/pinned";
import { PlaygroundContext } from "../hooks";
import { messages } from "../values/messages";
import { HoverCard } from "./HoverCard";

const LONGEST_CODE = 80;

const { pin, pinned, close } = pinnedTooltip();

/** The card for the character that starts at `position`, if it has a value and the text has not changed meanwhile. */
async function cardAt(
  playground: Playground,
  path: string,
  view: EditorView,
  position: number,
): Promise<Tooltip | null> {
  const { doc } = view.state;
  if (position < 0 || doc.sliceString(position, position + 1).trim() === "") return null;
  const text = textOf(playground.store.files.peek().get(path));
  const offset = fileOffset(text, position);
  const hover = await playground.engine.ask("hover", path, offset, false).catch(() => undefined);
  if (!hover || view.state.doc !== doc) return null;

  const written = text.slice(hover.location.from, hover.location.to).replace(/\s+/g, " ");
  const code = written.length > LONGEST_CODE ? `${written.slice(0, LONGEST_CODE)}…` : written;
  const { from, to } = view.state.wordAt(position) ?? { from: position, to: position + 1 };
  const create = () => {
    const dom = document.createElement("div");
    const card = <HoverCard question={{ path, offset, code }} hover={hover} />;
    render(<PlaygroundContext.Provider value={playground}>{card}</PlaygroundContext.Provider>, dom);
    dom.addEventListener("keydown", ({ key }) => key === "Escape" && close(view) && view.focus());
    // A tapped card has no pointer to leave it. It goes with a press elsewhere, or with the plan that it came from.
    const closeUnlessInside = (event: Event) => event.composedPath().includes(view.dom) || close(view);
    const plan = playground.result.peek();
    const stop = playground.result.subscribe((latest) => latest !== plan && queueMicrotask(() => close(view)));
    document.addEventListener("pointerdown", closeUnlessInside);
    const destroy = () => {
      stop();
      document.removeEventListener("pointerdown", closeUnlessInside);
      render(null, dom);
    };
    return { dom, destroy };
  };
  return { pos: from, end: to, create };
}

/** A cursor at the end of a word asks about that word. */
function characterAt(view: EditorView, cursor: number): number {
  const isWord = view.state.wordAt(cursor)?.to === cursor;
  return isWord || view.state.sliceDoc(cursor, cursor + 1).trim() === "" ? cursor - 1 : cursor;
}

export function valueTooltips(playground: Playground, path: string): Extension {
  const open = async (view: EditorView, cursor: number) => {
    const tooltip = await cardAt(playground, path, view, characterAt(view, cursor));
    if (view.state.field(pinned, false) !== undefined) view.dispatch({ effects: pin.of(tooltip) });
    return tooltip !== null;
  };
  const byKey = (view: EditorView) => {
    void open(view, view.state.selection.main.head).then((isOpen) => {
      if (isOpen) view.dom.querySelector<HTMLElement>(".cm-tooltip > .hover-card")?.focus({ preventScroll: true });
      else view.dispatch({ effects: EditorView.announce.of(messages.in(playground.language.peek())("nothing")) });
    });
    return true;
  };
  const byPointer = (view: EditorView, position: number, side: number) =>
    view.state.field(pinned) || view.composing || playground.engine.paused.peek()
      ? null
      : cardAt(playground, path, view, side < 0 ? position - 1 : position);
  return [
    pinned,
    hoverTooltip(byPointer, { hideOnChange: true }),
    Prec.high(keymap.of([{ key: "Mod-i", run: byKey, preventDefault: true }])),
    EditorView.contentAttributes.of({ "aria-keyshortcuts": "Control+I Meta+I" }),
    EditorView.domEventHandlers({
      pointerup({ pointerType, clientX: x, clientY: y }, view) {
        const cursor = pointerType === "mouse" ? null : view.posAtCoords({ x, y });
        const isOnText = cursor !== null && Math.abs((view.coordsAtPos(cursor)?.left ?? Infinity) - x) < 24;
        if (isOnText && !isAt(view.state.field(pinned), cursor)) void open(view, cursor);
        else close(view);
      },
    }),
  ];
}
