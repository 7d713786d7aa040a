import type { ComponentChildren } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import { describeRefusal } from "../../embed/messages";
import type { Scenario } from "../../model";
import { encodeFragment, Refusal } from "../../share";
import { Button, Notice, Prose, useMessages, usePlayground } from "../../views";
import { messages } from "../messages";

export interface DialogProperties {
  readonly onClose: () => void;
}

export const SITE = new URL("./", location.href).href;
const IS_LOCAL = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

/** The scenario's permalink fragment, or why it can't have one, or nothing yet. */
export function useFragment(scenario: Scenario): string | Refusal | undefined {
  const [made, setMade] = useState<{ of: Scenario; fragment: string | Refusal }>();
  useEffect(() => {
    const keep = (fragment: string | Refusal) => setMade({ of: scenario, fragment });
    encodeFragment(scenario).then(keep, (error: unknown) =>
      (error instanceof Refusal ? keep : reportError)(error as Refusal),
    );
  }, [scenario]);
  return made?.of === scenario ? made.fragment : undefined;
}

/** Shows what can be shared only once the reader has seen that it holds a secret. */
export function SecretGate({ children }: { children: ComponentChildren }) {
  const t = useMessages(messages);
  const { engine, result } = usePlayground();
  const [accepted, setAccepted] = useState(false);
  if (engine.busy.value && !engine.paused.value) return null;
  if (!result.value?.sensitive) {
    const isChecked = result.value?.ok && !engine.paused.value && !engine.failure.value;
    return (
      <>
        {!isChecked && <Notice kind="warning">{t("unchecked")}</Notice>}
        {children}
      </>
    );
  }
  const accept = (
    <Button small disabled={accepted} onClick={() => setAccepted(true)}>
      {t("shareAnyway")}
    </Button>
  );
  return (
    <>
      <div role="alert">
        <Notice kind="warning" actions={accept}>
          {t("sensitive")}
        </Notice>
      </div>
      {accepted && children}
    </>
  );
}

export function LinkNotices({ fragment }: { fragment: string | Refusal | undefined }) {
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
