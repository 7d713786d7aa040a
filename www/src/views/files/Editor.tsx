import type { Problem } from "#engine";
import type { Diagnostic } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { effect, untracked } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { FileEditor } from "../../editor";
import { explanationSegments } from "../../i18n";
import { textOf, withFile, type Language } from "../../model";
import { EDITOR_EXTENSIONS } from "./extensions";
import { usePlayground } from "../hooks";
import { messages } from "../messages";
import type { Playground } from "../playground";

export function Editor({ path, onReveal }: { path: string; onReveal: () => void }) {
  const playground = usePlayground();
  const { store, root } = playground;
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<FileEditor | undefined>(undefined);

  useLayoutEffect(() => {
    if (!parent.current) return;
    editor.current = new FileEditor(parent.current, root, {
      change: (path, text) => store.change((scenario) => withFile(scenario, path, text), path),
      undo: () => store.undo(),
      redo: () => store.redo(),
    });
    return () => editor.current?.destroy();
  }, []);

  const start = store.start.value;
  useLayoutEffect(() => editor.current?.forget(), [start]);
  useLayoutEffect(() => editor.current && follow(editor.current, playground, path, onReveal), [path, start]);

  return <div ref={parent} class="editor" />;
}

/** Keeps an editor in step with one file, with no rendering in between. Gives the function that stops it. */
function follow(editor: FileEditor, playground: Playground, path: string, onReveal: () => void): () => void {
  const { store, result, plannedFiles, revealed, language, hasResult, isVeiled } = playground;
  let underlined = true;
  const stops = [
    store.files.subscribe((files) => editor.show(path, textOf(files.get(path)))),
    effect(() => {
      const label = messages.in(language.value)("editor", { path });
      const features = hasResult.value && !isVeiled.value ? EDITOR_EXTENSIONS.map((feature) => feature.load()) : [];
      const readOnly = playground.isReadOnly(path);
      untracked(() =>
        editor.configure([
          EditorView.contentAttributes.of({ "aria-label": label, lang: "en", tabindex: "0" }),
          EditorState.readOnly.of(readOnly),
          features.map((feature) => feature?.(playground, path) ?? []),
        ]),
      );
    }),
    effect(() => {
      const problems = isVeiled.value ? [] : [...playground.applyProblems.value, ...(result.value?.diagnostics ?? [])];
      const marks = problems.flatMap((problem) => underline(problem, path, language.value));
      // Offsets into older text would be wrong. The editor moves the marks that it has along with the typing.
      if (plannedFiles.value?.get(path) !== store.files.peek().get(path) || (!underlined && marks.length === 0)) return;
      underlined = marks.length > 0;
      untracked(() => editor.showProblems(marks));
    }),
    revealed.subscribe((target) => {
      const here = target?.location.path === path;
      if (here) onReveal();
      // The editor may be in the middle of the edit that caused this, or not yet on the screen.
      requestAnimationFrame(
        () => revealed.peek() === target && editor.reveal(here ? target.location : undefined, target?.focus),
      );
    }),
  ];
  return () => stops.forEach((stop) => stop());
}

export function underline(
  { location, severity, summary, detail }: Problem,
  path: string,
  language: Language,
): Diagnostic[] {
  if (location?.path !== path) return [];
  const segments = explanationSegments(detail, language);
  const element = (tag: string, ...children: (Node | string)[]) => {
    const created = document.createElement(tag);
    created.append(...children);
    return created;
  };
  const renderMessage = () => {
    const prose = element("div", ...segments.map(({ text, code }) => (code ? element("code", text) : text)));
    prose.className = "prose";
    return element("div", element("strong", summary), prose);
  };
  const message = `${summary}: ${segments.map(({ text }) => text).join("")}`;
  return [{ from: location.from, to: location.to, severity, message, renderMessage }];
}
