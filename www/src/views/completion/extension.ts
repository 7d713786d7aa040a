import type { Suggestion } from "#engine";
import {
  acceptCompletion,
  autocompletion,
  closeCompletion,
  insertCompletionText,
  moveCompletionSelection,
  pickedCompletion,
  selectedCompletion,
  startCompletion,
  type Completion,
  type CompletionSource,
} from "@codemirror/autocomplete";
import { EditorState, Prec } from "@codemirror/state";
import { EditorView, keymap, ViewPlugin } from "@codemirror/view";
import { textOf } from "../../model";
import type { EditorExtension } from "..";
import { fileOffset } from "../../editor";
import { messages } from "./messages";

const NAME = /^[\p{L}\p{N}_-]*$/u;

/** What is written before and after the cursor, behind a suggestion's name. */
const FOLLOWING: Partial<Record<Suggestion["kind"], readonly [string, string]>> = {
  function: ["(", ")"],
  argument: [" = ", ""],
  block: [" {", "}"],
};

function completionOf({ label, kind, detail }: Suggestion): Completion {
  const apply = (view: EditorView, completion: Completion, from: number, to: number) => {
    const isFollowed = /^\s*[(={]/.test(view.state.sliceDoc(to, view.state.doc.lineAt(to).to));
    const [before, after] = (!isFollowed && FOLLOWING[kind]) || ["", ""];
    view.dispatch({
      ...insertCompletionText(view.state, label + before + after, from, to),
      selection: { anchor: from + label.length + before.length },
      annotations: pickedCompletion.of(completion),
    });
  };
  return { label, detail, apply, type: kind, boost: kind === "function" ? -1 : 0 };
}

/** Enter after a name that is already whole starts a new line, as it would without the list. */
function accept(view: EditorView): boolean {
  const { head } = view.state.selection.main;
  const label = selectedCompletion(view.state)?.label ?? "";
  return !view.state.sliceDoc(Math.max(0, head - label.length), head).endsWith(label) && acceptCompletion(view);
}

// Tab is not bound: it always moves the focus on.
const KEYS = Prec.highest(
  keymap.of([
    { key: "Ctrl-Space", run: startCompletion },
    { mac: "Alt-i", run: startCompletion },
    { key: "Escape", run: closeCompletion },
    { key: "ArrowDown", run: moveCompletionSelection(true) },
    { key: "ArrowUp", run: moveCompletionSelection(false) },
    { key: "PageDown", run: moveCompletionSelection(true, "page") },
    { key: "PageUp", run: moveCompletionSelection(false, "page") },
    { key: "Enter", run: accept },
  ]),
);

/** On a touch screen, and in Safari, pressing a button leaves the focus in the editor. */
const CLOSE_ON_PRESS = ViewPlugin.define((view) => {
  const close = (event: Event) => event.composedPath().includes(view.dom) || closeCompletion(view);
  document.addEventListener("pointerdown", close);
  return { destroy: () => document.removeEventListener("pointerdown", close) };
});

const LOOK = EditorView.theme({
  ".cm-tooltip.cm-tooltip-autocomplete > ul": {
    minWidth: "min(220px, 80cqw)",
    maxWidth: "min(520px, 86cqw)",
    maxHeight: "200px",
    padding: "4px",
    font: "var(--code-size)/24px var(--mono)",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "0 8px", lineHeight: "24px", borderRadius: "4px" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]": {
    background: "var(--accent-soft)",
    color: "var(--text)",
    outline: "1px solid var(--accent)",
    outlineOffset: "-1px",
  },
  ".cm-completionMatchedText": { textDecoration: "none", fontWeight: "700", color: "var(--accent)" },
  ".cm-completionDetail": { marginLeft: "1.5ch", fontStyle: "normal", color: "var(--muted)" },
  ".completion-function .cm-completionDetail": { marginLeft: "0" },
});

const extension: EditorExtension = (playground, path) => {
  if (playground.isReadOnly(path)) return [];
  const { engine, store, language } = playground;
  const source: CompletionSource = async (context) => {
    const isDue = context.explicit || context.matchBefore(/[\p{L}_.][\p{L}\p{N}_-]*/u);
    if (!isDue || engine.paused.peek()) return null;
    const offset = fileOffset(textOf(store.files.peek().get(path)), context.pos);
    const answer = await engine.ask("suggestions", path, offset).catch(() => undefined);
    // Leaving the editor closes an open list, but not one that is still on its way.
    if (!answer || answer.options.length === 0 || !context.view?.hasFocus) return null;
    const labels = answer.options.map(({ label }) => label);
    // Once a name is whole, and starts no other, the list has nothing left to offer.
    const isWhole = (typed: string) =>
      labels.filter((label) => label.startsWith(typed)).join() === typed && typed !== "";
    const from = context.pos - answer.typed;
    if (!context.explicit && isWhole(context.state.sliceDoc(from, context.pos))) return null;
    return {
      from,
      options: answer.options.map(completionOf),
      validFor: (typed) => NAME.test(typed) && !isWhole(typed),
    };
  };
  return [
    autocompletion({
      override: [source],
      defaultKeymap: false,
      icons: false,
      optionClass: ({ type }) => `completion-${type}`,
    }),
    EditorState.phrases.of({ Completions: messages.in(language.value)("completions") }),
    KEYS,
    CLOSE_ON_PRESS,
    LOOK,
  ];
};

export default extension;
