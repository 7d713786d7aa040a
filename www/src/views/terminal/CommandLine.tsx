import type { Completed } from "#engine";
import { useId, useRef, useState } from "preact/hooks";
import { Button, useMessages } from "..";
import { messages } from "./messages";
import type { Terminal } from "./terminal";

const MOST_ROWS = 6;

export function CommandLine({ terminal }: { terminal: Terminal }) {
  const t = useMessages(messages);
  const field = useRef<HTMLTextAreaElement>(null);
  const hint = useId();
  const [offered, setOffered] = useState<Completed & { readonly draft: string }>();
  const draft = terminal.draft.value;

  /** Gives the focus back, so that a tap on a button leaves the keyboard up. */
  const focusing = (action: () => unknown) => () => {
    field.current?.focus();
    action();
  };

  const complete = async () => {
    const input = field.current;
    if (!input) return;
    const { value, selectionStart: cursor } = input;
    const start = value.slice(0, cursor).lastIndexOf("\n") + 1;
    const found = await terminal.complete(value.slice(start, cursor));
    if (!found || input.value !== value) return;
    input.setRangeText(found.text, start, cursor, "end");
    terminal.draft.value = input.value;
    setOffered({ ...found, draft: input.value });
  };

  const actionOf = ({ key, ctrlKey, shiftKey, altKey, metaKey }: KeyboardEvent, input: HTMLTextAreaElement) => {
    const { value, selectionStart, selectionEnd } = input;
    if (shiftKey || altKey || metaKey) return undefined;
    if (ctrlKey) return key === "c" && selectionStart === selectionEnd ? () => terminal.interrupt() : undefined;
    if (key === "Enter") return () => terminal.submit();
    // On an empty line Tab moves on, so the keyboard is never trapped.
    if (key === "Tab" && value !== "") return complete;
    if (key === "ArrowUp" && !value.slice(0, selectionStart).includes("\n")) return () => terminal.recall(-1);
    if (key === "ArrowDown" && !value.slice(selectionEnd).includes("\n")) return () => terminal.recall(1);
    return undefined;
  };

  const candidates = offered?.draft === draft ? offered : undefined;
  return (
    <div class="terminal-foot">
      <div class="terminal-candidates" role="status">
        {candidates?.candidates.map((candidate) => (
          <code>{candidate} </code>
        ))}
        {candidates && candidates.more > 0 && <span>{t("more", { count: candidates.more })}</span>}
      </div>
      <div class="terminal-line">
        <span class="terminal-prompt" aria-hidden="true">
          {terminal.prompt.value}
        </span>
        <textarea
          ref={field}
          class={terminal.hidesInput.value ? "terminal-secret" : undefined}
          aria-label={t(terminal.waiting.value ? "input" : "command")}
          aria-describedby={hint}
          rows={Math.min(draft.split("\n").length, MOST_ROWS)}
          value={draft}
          placeholder={terminal.entries.value.length === 0 ? "terraform plan" : undefined}
          autocapitalize="off"
          autocomplete="off"
          autoCorrect="off"
          spellcheck={false}
          enterkeyhint="send"
          onInput={(event) => (terminal.draft.value = event.currentTarget.value)}
          onKeyDown={(event) => {
            // Safari ends a composition before the Enter that confirms it arrives; only the key code tells.
            const isComposing = event.isComposing || Reflect.get(event, "keyCode") === 229;
            const action = isComposing ? undefined : actionOf(event, event.currentTarget);
            if (!action) return;
            event.preventDefault();
            void action();
          }}
        />
        <span id={hint} class="unseen">
          {t("keys")}
        </span>
        <span class="terminal-buttons">
          {terminal.waiting.value && (
            <Button
              small
              variant="quiet"
              icon="close"
              label={t("stop")}
              onClick={focusing(() => terminal.interrupt())}
            />
          )}
          <Button small variant="quiet" icon="up" label={t("previous")} onClick={focusing(() => terminal.recall(-1))} />
          <Button small variant="quiet" icon="right" label={t("complete")} onClick={focusing(complete)} />
          <Button small onClick={focusing(() => terminal.submit())}>
            {t("run")}
          </Button>
        </span>
      </div>
    </div>
  );
}
