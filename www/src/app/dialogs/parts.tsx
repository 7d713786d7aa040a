import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { describeRefusal } from "../../embed/messages";
import { Refusal } from "../../share";
import { Button, Notice, Prose, useMessages, usePlayground } from "../../views";
import type { Autosave } from "../autosave";
import { messages } from "../messages";

export interface DialogProperties {
  readonly autosave: Autosave;
  readonly onClose: () => void;
}

export const SITE = new URL("./", location.href).href;
const IS_LOCAL = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

interface CheckProperties {
  readonly checked: boolean;
  readonly disabled?: boolean;
  readonly onChange: (checked: boolean) => void;
  readonly children: ComponentChildren;
}

export function Check({ children, onChange, ...state }: CheckProperties) {
  return (
    <label class="share-field">
      <input type="checkbox" {...state} onChange={(event) => onChange(event.currentTarget.checked)} />
      {children}
    </label>
  );
}

export function LinkNotices({ fragment }: { fragment: string | Refusal }) {
  const t = useMessages(messages);
  const { language } = usePlayground();
  if (fragment instanceof Refusal) return <Notice kind="error">{describeRefusal(fragment, language.value)}</Notice>;
  return IS_LOCAL ? <Notice kind="info">{t("localSite")}</Notice> : null;
}

export function Part({ title, help, children }: { title: string; help?: string; children: ComponentChildren }) {
  const id = useId();
  return (
    <section class="share-part" aria-labelledby={id}>
      <h3 id={id}>{title}</h3>
      {help && (
        <p class="share-help">
          <Prose text={help} />
        </p>
      )}
      {children}
    </section>
  );
}

interface CopyProperties {
  /** The field's accessible name. */
  readonly name: string;
  readonly text: string;
  readonly rows: number;
  readonly button: string;
  readonly primary?: boolean;
}

/** Text to take away. It stays selectable, for browsers that refuse the clipboard. */
export function CopyField({ name, text, rows, button, primary }: CopyProperties) {
  const t = useMessages(messages);
  const [outcome, setOutcome] = useState<{ text: string; key: "copied" | "copyFailed" }>();
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome({ text, key: "copied" });
    } catch {
      setOutcome({ text, key: "copyFailed" });
    }
  };
  return (
    <>
      <textarea
        class="share-text"
        aria-label={name}
        readOnly
        rows={rows}
        value={text}
        onFocus={(event) => event.currentTarget.select()}
      />
      <div class="share-row">
        <Button variant={primary ? "primary" : "plain"} icon="copy" onClick={() => void copy()}>
          {button}
        </Button>
        <span role="status">{outcome?.text === text && t(outcome.key)}</span>
      </div>
    </>
  );
}
