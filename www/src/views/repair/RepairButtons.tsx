import { useRef, useState } from "preact/hooks";
import { Button, lazy, Loaded, Notice, Prose, useMessages, usePlayground, useQuery, useStyles } from "..";
import { messages } from "./messages";
import css from "./repair.css?inline";

const DIALOG = lazy(async () => (await import("./RepairDialog")).RepairDialog);

export function RepairButtons() {
  useStyles(css);
  const t = useMessages(messages);
  // In a lesson, a ready-made repair would do the exercise.
  const isLesson = usePlayground().study.value !== undefined;
  const repairs = useQuery("repairs", isLesson ? undefined : [], { background: true });
  /** While the dialog is open: the blocks that it can convert, or none for a rename. */
  const [counted, setCounted] = useState<readonly string[]>();
  const [from, to] = repairs?.firstRenamed ?? [];
  const place = useRef<HTMLDivElement>(null);
  const onClose = (accepted = false) => {
    setCounted(undefined);
    // The button that had the focus is about to go.
    if (accepted) requestAnimationFrame(() => place.current?.focus({ preventScroll: true }));
  };
  return (
    <div ref={place} class="repairs stack" tabIndex={-1}>
      {repairs && from !== undefined && to !== undefined && (
        <Notice
          kind="info"
          actions={
            <Button small aria-haspopup="dialog" onClick={() => setCounted([])}>
              {t("move", { count: repairs.renamed })}
            </Button>
          }
        >
          <Prose text={t("renamed", { from, to })} />
          {repairs.renamed > 1 && ` ${t("renamed.more", { count: repairs.renamed - 1 })}`}
        </Notice>
      )}
      {repairs?.renameObstacle && (
        <p class="muted">
          <Prose text={repairs.renameObstacle} />
        </p>
      )}
      {repairs && repairs.counted.length > 0 && (
        <div>
          <Button small aria-haspopup="dialog" onClick={() => setCounted(repairs.counted)}>
            {t("convert")}
          </Button>
        </div>
      )}
      {counted && <Loaded component={DIALOG} properties={{ counted, onClose }} />}
    </div>
  );
}
