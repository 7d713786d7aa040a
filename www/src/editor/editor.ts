import { closeBrackets, closeBracketsKeymap, closeCompletion } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { nextDiagnostic, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { hcl } from "codemirror-lang-hcl";
import { look } from "./look";
import { editorOffset, smallestChange } from "./offsets";
import { revealedLines, setRevealed } from "./reveal";

// Tab is left unbound on purpose: it moves the focus on, so the editor is no keyboard trap.
const BASICS: Extension = [
  lineNumbers(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, { key: "F8", run: nextDiagnostic }]),
  EditorState.tabSize.of(2),
  revealedLines,
  look,
];

function historyKeys(history: EditorHistory): Extension {
  const run = (step: "undo" | "redo") => () => {
    history[step]();
    return true;
  };
  return [
    keymap.of([
      { key: "Mod-z", run: run("undo"), shift: run("redo"), preventDefault: true },
      { key: "Mod-y", run: run("redo"), preventDefault: true },
    ]),
    // The browser's own Undo, from a menu or a gesture.
    EditorView.domEventHandlers({
      beforeinput: ({ inputType }) =>
        (inputType === "historyUndo" && run("undo")()) || (inputType === "historyRedo" && run("redo")()),
    }),
  ];
}

function languageOf(path: string): Extension {
  if (path.endsWith(".json")) return json();
  return /\.(tf|tfvars|hcl)$/.test(path) ? hcl() : [];
}

/** Offsets into the file's text, as the engine gives them. */
export interface FileRange {
  readonly from: number;
  readonly to: number;
}

/** Where an editor's changes go. The editor has no history of its own, so that there is only one. */
export interface EditorHistory {
  change(path: string, text: string): void;
  undo(): void;
  redo(): void;
}

/** A CodeMirror view that shows one file at a time, and keeps the cursor of the others. */
export class FileEditor {
  readonly #view: EditorView;
  readonly #history: EditorHistory;
  readonly #extra = new Compartment();
  readonly #parked = new Map<string, EditorState>();
  #path: string | undefined;
  #text = "";
  #following = false;
  #heldExtensions: Extension | undefined;
  #heldProblems: readonly Diagnostic[] | undefined;

  constructor(parent: HTMLElement, root: ShadowRoot, history: EditorHistory) {
    this.#history = history;
    this.#view = new EditorView({ parent, root });
    this.#view.contentDOM.addEventListener("compositionend", () =>
      setTimeout(() => {
        if (this.#heldExtensions) this.configure(this.#heldExtensions);
        if (this.#heldProblems) this.showProblems(this.#heldProblems);
      }),
    );
  }

  /** Shows this file, or follows a change that was made to it from outside. */
  show(path: string, text: string): void {
    if (path === this.#path && text === this.#text) return;
    const isSameFile = path === this.#path;
    if (!isSameFile) {
      if (this.#path !== undefined) this.#parked.set(this.#path, this.#view.state);
      this.#view.setState(this.#parked.get(path) ?? this.#createState(path, text));
      this.#view.scrollDOM.scrollLeft = 0;
      this.#path = path;
    }
    this.#text = text;
    this.#heldProblems = undefined;
    const changes = smallestChange(this.#view.state.doc.toString(), text.replace(/\r\n?/g, "\n"));
    if (changes.from === changes.to && !changes.insert) return;
    const selection = this.#view.hasFocus ? { anchor: changes.from + changes.insert.length } : undefined;
    this.#following = true;
    this.#view.dispatch({ changes, selection });
    this.#following = false;
    closeCompletion(this.#view);
    if (isSameFile) this.#scrollTo({ from: changes.from, to: changes.from });
  }

  /** Replaces the extensions that the shown file has beyond the basics, once any composition has ended. */
  configure(extensions: Extension): void {
    this.#heldExtensions = this.#view.composing ? extensions : undefined;
    if (this.#heldExtensions) return;
    this.#view.dispatch({ effects: this.#extra.reconfigure(extensions) });
  }

  /** Underlines problems, whose offsets are the file's. Redrawing a line would end an input method's composition. */
  showProblems(problems: readonly Diagnostic[]): void {
    this.#heldProblems = this.#view.composing ? problems : undefined;
    if (this.#heldProblems) return;
    const placed = problems.map((problem) => ({ ...problem, ...this.#place(problem) }));
    this.#view.dispatch(setDiagnostics(this.#view.state, placed));
  }

  /** Tints a range and scrolls the editor to it. Only `focus` may move the page around the editor. */
  reveal(range: FileRange | undefined, focus = false): void {
    const view = this.#view;
    const placed = range && this.#place(range);
    view.dispatch({
      effects: setRevealed.of(placed),
      selection: focus && placed ? { anchor: placed.from } : undefined,
    });
    if (!placed) return;
    this.#scrollTo(placed);
    if (!focus) return;
    view.focus();
    view.dom.scrollIntoView({ block: "nearest" });
  }

  /** Drops every file's cursor, for another scenario. */
  forget(): void {
    this.#parked.clear();
    this.#path = undefined;
  }

  destroy(): void {
    this.#view.destroy();
  }

  /** Scrolls only the editor, and never the page around it. */
  #scrollTo({ from, to }: FileRange): void {
    const view = this.#view;
    const { top } = view.lineBlockAt(from);
    const { scrollTop, clientHeight } = view.scrollDOM;
    if (top < scrollTop || view.lineBlockAt(to).bottom + 16 > scrollTop + clientHeight) {
      view.scrollDOM.scrollTop = top - view.defaultLineHeight;
    }
  }

  #place({ from, to }: FileRange): FileRange {
    return { from: editorOffset(this.#text, from), to: editorOffset(this.#text, to) };
  }

  #createState(path: string, text: string): EditorState {
    const report = EditorView.updateListener.of(({ docChanged, state: { doc } }) => {
      if (!docChanged || this.#following) return;
      this.#text = doc.sliceString(0, doc.length, this.#text.includes("\r\n") ? "\r\n" : "\n");
      this.#heldProblems = undefined;
      this.#history.change(path, this.#text);
    });
    const extensions = [this.#extra.of([]), historyKeys(this.#history), BASICS, languageOf(path), report];
    return EditorState.create({ doc: text, extensions });
  }
}
