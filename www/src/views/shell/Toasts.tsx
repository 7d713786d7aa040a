import { useEffect, useState } from "preact/hooks";
import { useMessages, usePlayground } from "../hooks";
import { messages } from "../messages";
import { isPassing, type Announcement } from "../playground";
import { Button } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { Prose } from "../ui/Prose";

const PASSING_MILLISECONDS = 8000;

export function Toasts() {
  const t = useMessages(messages);
  const playground = usePlayground();
  const stopped = playground.engine.queryFailure.value;
  useEffect(() => {
    if (!stopped) return;
    // The engine is there if only a query failed to load.
    const cause = stopped.failure === "load" ? "part" : stopped.failure;
    playground.notify({ kind: "error", text: t(`failure.${cause}`) });
  }, [stopped]);
  return (
    <div class="toasts">
      <div class="stack" aria-live="polite">
        {playground.notices.value.map((notice) => (
          <Toast key={notice} notice={notice} />
        ))}
      </div>
    </div>
  );
}

function Toast({ notice }: { notice: Announcement }) {
  const playground = usePlayground();
  const { kind, text, action } = notice;
  const [held, setHeld] = useState(false);
  const dismiss = () => playground.dismiss(notice);
  useEffect(() => {
    if (held || !isPassing(notice)) return;
    const timer = setTimeout(dismiss, PASSING_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [held]);
  const act = () => {
    dismiss();
    action?.run();
  };
  return (
    <div onPointerEnter={() => setHeld(true)} onPointerLeave={() => setHeld(false)} onFocusIn={() => setHeld(true)}>
      <Notice
        kind={kind}
        onDismiss={dismiss}
        actions={
          action && (
            <Button small onClick={act}>
              {action.label}
            </Button>
          )
        }
      >
        <Prose text={text} />
      </Notice>
    </div>
  );
}
