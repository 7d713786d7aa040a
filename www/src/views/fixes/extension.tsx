import type { Location } from "#engine";
import { Prec } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, type Tooltip } from "@codemirror/view";
import { render } from "preact";
import type { EditorExtension, Playground } from "..";
import { editorOffset } from "../../editor";
import { pinnedTooltip } from "../../editor/pinned";
import { textOf } from "../../model";
import { PlaygroundContext } from "../hooks";
import { allowedFixes, FixButtons } from "./FixButtons";
import { messages } from "./messages";

/** Of the problems at one place, which are mostly one mistake seen from several instances. */
const TRIED = 4;

const { pin, pinned, close } = pinnedTooltip();

/** The fixes for the problems that touch `from` to `to`, if the text has not changed meanwhile. */
async function fixesAt(playground: Playground, path: string, view: EditorView, from: number, to: number) {
  const { engine, store, result, plannedFiles } = playground;
  const files = store.files.peek();
  const text = textOf(files.get(path));
  const { diagnostics = [] } = (plannedFiles.peek() === files ? result.peek() : await engine.ask("summary")) ?? {};
  const touches = (place: Location | undefined) =>
    place?.path === path && editorOffset(text, place.from) <= to && from <= editorOffset(text, place.to);
  const here = [...diagnostics.entries()].filter(([, { location }]) => touches(location)).slice(0, TRIED);
  const answers = await Promise.all(here.map(([index]) => engine.ask("quickFixes", index)));
  const all = allowedFixes(
    playground,
    answers.flatMap(({ fixes }) => fixes),
  );
  const fixes = all.filter((fix, index) => all.findIndex((other) => other.text === fix.text) === index);
  if (fixes.length === 0 || store.files.peek() !== files) return null;

  const create = () => {
    const dom = document.createElement("div");
    const buttons = <FixButtons fixes={fixes} files={files} />;
    render(<PlaygroundContext.Provider value={playground}>{buttons}</PlaygroundContext.Provider>, dom);
    dom.addEventListener("keydown", ({ key }) => key === "Escape" && close(view) && view.focus());
    return { dom, destroy: () => render(null, dom) };
  };
  const word = view.state.wordAt(from);
  return { pos: word?.from ?? from, end: word?.to ?? to, create } satisfies Tooltip;
}

const extension: EditorExtension = (playground, path) => {
  if (playground.isReadOnly(path) || playground.study.peek()) return [];
  const ask = (view: EditorView, from: number, to: number) =>
    fixesAt(playground, path, view, from, to).catch(() => null);
  const byKey = (view: EditorView) => {
    const { head } = view.state.selection.main;
    const line = view.state.doc.lineAt(head);
    void ask(view, line.from, line.to).then((tooltip) => {
      if (view.state.field(pinned, false) === undefined || view.state.selection.main.head !== head) return;
      const none = EditorView.announce.of(messages.in(playground.language.peek())("none"));
      view.dispatch({ effects: tooltip ? pin.of({ pos: head, create: tooltip.create }) : none });
      // Until it has been placed, the tooltip is off the screen.
      view.dom.querySelector<HTMLElement>(".cm-tooltip > .fixes button")?.focus({ preventScroll: true });
    });
    return true;
  };
  const byPointer = (view: EditorView, position: number) =>
    view.state.field(pinned) || playground.engine.paused.peek() ? null : ask(view, position, position);
  return [
    pinned,
    hoverTooltip(byPointer, { hideOnChange: true }),
    Prec.high(keymap.of([{ key: "Mod-.", run: byKey, preventDefault: true }])),
  ];
};

export default extension;
