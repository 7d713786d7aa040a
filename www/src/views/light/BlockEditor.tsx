import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { effect, untracked } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { FileEditor } from "../../editor";
import { underline } from "../files/Editor";
import { usePlayground } from "../hooks";
import type { LiveBlock } from "./live-block";
import { messages } from "./messages";

/** The block's own text. Places in the project's files are carried over to it. */
export function BlockEditor({ block }: { block: LiveBlock }) {
  const playground = usePlayground();
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!parent.current) return;
    const { root, result, plannedFiles, revealed, language, store, settings } = playground;
    const editor = new FileEditor(parent.current, root, {
      change: (_, text) => block.write(`${text}\n`),
      undo: () => block.edits.undo(),
      redo: () => block.edits.redo(),
    });
    const placed = (path: string, { from, to }: { from: number; to: number }) => {
      const [start, end] = [block.offsetOf(path, from), block.offsetOf(path, to)];
      return start === undefined || end === undefined ? undefined : { from: start, to: end };
    };
    const stops = [
      block.text.subscribe((text) =>
        editor.show(block.original.language === "hcl" ? "block.tf" : "block", text.replace(/\n$/, "")),
      ),
      effect(() => {
        const attributes = { "aria-label": messages.in(language.value)("editor"), lang: "en", tabindex: "0" };
        const readOnly = EditorState.readOnly.of(settings.value.readOnly === true);
        untracked(() => editor.configure([EditorView.contentAttributes.of(attributes), readOnly]));
      }),
      effect(() => {
        const marks = (result.value?.diagnostics ?? []).flatMap((problem) => {
          const range = problem.location && placed(problem.location.path, problem.location);
          return range
            ? underline(problem, problem.location?.path ?? "", language.value).map((mark) => ({ ...mark, ...range }))
            : [];
        });
        if (plannedFiles.value === store.files.peek()) untracked(() => editor.showProblems(marks));
      }),
      revealed.subscribe((target) =>
        requestAnimationFrame(
          () =>
            revealed.peek() === target &&
            editor.reveal(target && placed(target.location.path, target.location), target?.focus),
        ),
      ),
    ];
    return () => {
      stops.forEach((stop) => stop());
      editor.destroy();
    };
  }, [block]);
  return <div ref={parent} class="editor" />;
}
