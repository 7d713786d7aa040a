import { useComputed } from "@preact/signals";
import { useRef, useState } from "preact/hooks";
import { Button, lazy, Loaded, Notice, Prose, useMessages, usePlayground, useQuery, useStyles } from "..";
import { sameContent, UNREAD, type Files } from "../../model";
import { messages } from "./messages";
import css from "./repair.css?inline";
import type { Request } from "./RepairDialog";

const REPAIR = lazy(async () => (await import("./RepairDialog")).RepairDialog);
const TRAPS = lazy(async () => (await import("./TrapsDialog")).TrapsDialog);
const PATCH = lazy(async () => (await import("./PatchDialog")).PatchDialog);

export function RepairButtons() {
  useStyles(css);
  const t = useMessages(messages);
  const { study, store, settings } = usePlayground();
  // In a lesson, a ready-made repair would do the exercise.
  const isLesson = study.value !== undefined;
  const repairs = useQuery("repairs", isLesson ? undefined : [], { background: true });
  const isEdited = useComputed(() => hasEdits(store.start.value.files, store.files.value)).value;
  const [dialog, setDialog] = useState<Request | "traps" | "patch">();
  const [from, to] = repairs?.firstRenamed ?? [];
  const place = useRef<HTMLDivElement>(null);
  const onClose = (accepted = false) => {
    setDialog(undefined);
    // The button that had the focus is about to go.
    if (accepted) requestAnimationFrame(() => place.current?.focus({ preventScroll: true }));
  };
  const opener = (label: string, opened: typeof dialog) => (
    <Button key={label} small aria-haspopup="dialog" onClick={() => setDialog(opened)}>
      {label}
    </Button>
  );
  const buttons = [
    repairs && repairs.counted.length > 0 && opener(t("convert"), { kind: "block", choices: repairs.counted }),
    repairs && repairs.countedBlocks > 1 && opener(t("traps"), "traps"),
    isEdited && !isLesson && settings.value.layout === "page" && opener(t("patch"), "patch"),
  ].filter(Boolean);
  return (
    <div ref={place} class="repairs stack" tabIndex={-1}>
      {repairs && from !== undefined && to !== undefined && (
        <Notice kind="info" actions={opener(t("move", { count: repairs.renamed }), { kind: "rename" })}>
          <Prose text={t("renamed", { from, to })} />
          {repairs.renamed > 1 && ` ${t("renamed.more", { count: repairs.renamed - 1 })}`}
        </Notice>
      )}
      {repairs?.renameObstacle && (
        <p class="muted">
          <Prose text={repairs.renameObstacle} />
        </p>
      )}
      {buttons.length > 0 && <div class="row">{buttons}</div>}
      {typeof dialog === "object" && <Loaded component={REPAIR} properties={{ request: dialog, onClose }} />}
      {dialog === "traps" && <Loaded component={TRAPS} properties={{ onRepair: setDialog, onClose }} />}
      {dialog === "patch" && <Loaded component={PATCH} properties={{ onClose }} />}
    </div>
  );
}

/** A file that was only read later, because a run needed it, is no edit. */
function hasEdits(start: Files, now: Files): boolean {
  const differs = (path: string) => start.get(path) !== UNREAD && !sameContent(start.get(path), now.get(path));
  return start !== now && ([...now.keys()].some(differs) || [...start.keys()].some(differs));
}
