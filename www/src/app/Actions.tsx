import { useEffect, useState } from "preact/hooks";
import { Button, useMessages, usePlayground, useStyles } from "../views";
import css from "./actions.css?inline";
import type { Desk } from "./desk";
import type * as Dialogs from "./dialogs";
import { messages } from "./messages";
import { openEntries } from "./open-files";
import { droppedEntries } from "./picked";

const BUTTONS = [
  ["open", "folder"],
  ["share", "link"],
  ["embed", "code"],
] as const;

/** The toolbar's Open, Share and Embed. */
export function Actions({ desk }: { desk: Desk }) {
  useStyles(css);
  const t = useMessages(messages);
  const [shown, setShown] = useState<{ Dialog: (typeof Dialogs)[keyof typeof Dialogs] }>();
  const show = async (name: keyof typeof Dialogs) => setShown({ Dialog: (await import("./dialogs"))[name] });
  return (
    <>
      {BUTTONS.map(([name, icon]) => (
        <Button
          key={name}
          variant="quiet"
          icon={icon}
          title={t(name)}
          aria-haspopup="dialog"
          onClick={() => void show(name)}
        >
          <span class="when-wide">{t(name)}</span>
        </Button>
      ))}
      {shown && <shown.Dialog desk={desk} onClose={() => setShown(undefined)} />}
      <DropTarget />
    </>
  );
}

/** The whole window takes files, ahead of the editors, which would paste a dropped file's text. */
function DropTarget() {
  const t = useMessages(messages);
  const playground = usePlayground();
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listener = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      setOver(event.type === "dragover");
      if (event.type === "drop") void openEntries(playground, droppedEntries(event.dataTransfer));
    };
    const stop = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, listener, { capture: true, signal: stop.signal });
    }
    return () => stop.abort();
  }, [playground]);
  return isOver ? <div class="share-drop">{t("dropHere")}</div> : null;
}
