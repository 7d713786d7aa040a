import type { ComponentType } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Button, lazy, Loaded, useMessages, usePlayground, useStyles } from "../views";
import css from "./actions.css?inline";
import type { Desk } from "./desk";
import { messages } from "./messages";
import { openPicked } from "./open-files";
import { dropped } from "./picked";

type Dialog = ComponentType<{ desk: Desk; onClose: () => void }>;

const dialogs = () => import("./dialogs");
const BUTTONS = (
  [
    ["open", "folder"],
    ["share", "link"],
    ["embed", "code"],
  ] as const
).map(([name, icon]) => ({ name, icon, dialog: lazy<Dialog>(async () => (await dialogs())[name]) }));

/** The toolbar's Open, Share and Embed. */
export function Actions({ desk }: { desk: Desk }) {
  useStyles(css);
  const t = useMessages(messages);
  const [shown, setShown] = useState<(typeof BUTTONS)[number]["dialog"]>();
  return (
    <>
      {BUTTONS.map(({ name, icon, dialog }) => (
        <Button
          key={name}
          variant="quiet"
          icon={icon}
          title={t(name)}
          aria-haspopup="dialog"
          onClick={() => setShown(dialog)}
        >
          <span class="when-wide">{t(name)}</span>
        </Button>
      ))}
      {shown && <Loaded component={shown} properties={{ desk, onClose: () => setShown(undefined) }} />}
      <DropTarget />
    </>
  );
}

/** The whole window takes files, ahead of the editors, which would paste a dropped file's text. */
function DropTarget() {
  const t = useMessages(messages);
  const playground = usePlayground();
  const [isOver, setOver] = useState(false);
  useLayoutEffect(() => {
    const listener = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      setOver(event.type === "dragover");
      if (event.type === "drop") void openPicked(playground, dropped(event.dataTransfer));
    };
    const stop = new AbortController();
    // A drop is refused unless the last event was accepted, and over a new element that event is `dragenter`.
    for (const type of ["dragenter", "dragover", "dragleave", "drop"] as const) {
      addEventListener(type, listener, { capture: true, signal: stop.signal });
    }
    return () => stop.abort();
  }, [playground]);
  return isOver ? <div class="share-drop">{t("dropHere")}</div> : null;
}
