import { useLayoutEffect, useState } from "preact/hooks";
import { Button, Dialog, Prose, useMessages, usePlayground, useStyles } from "../views";
import css from "./actions.css?inline";
import type { Autosave } from "./autosave";
import { EmbedDialog } from "./dialogs/EmbedDialog";
import { OpenDialog } from "./dialogs/OpenDialog";
import { ShareDialog } from "./dialogs/ShareDialog";
import { messages } from "./messages";
import { openPicked, undecided } from "./open-files";
import { dropped } from "./picked";
import { messages as projectMessages } from "./project/messages";

// These come with the page, so that the work can be taken out even when the network has gone.
const BUTTONS = [
  { name: "open", icon: "folder", Dialog: OpenDialog },
  { name: "share", icon: "link", Dialog: ShareDialog },
  { name: "embed", icon: "code", Dialog: EmbedDialog },
] as const;

/** The toolbar's Open, Share and Embed. */
export function Actions({ autosave }: { autosave: Autosave }) {
  useStyles(css);
  const t = useMessages(messages);
  const [shown, setShown] = useState<(typeof BUTTONS)[number]>();
  return (
    <>
      {BUTTONS.map((button) => (
        <Button
          key={button.name}
          variant="quiet"
          icon={button.icon}
          title={t(button.name)}
          aria-haspopup="dialog"
          onClick={() => setShown(button)}
        >
          <span class="when-wide">{t(button.name)}</span>
        </Button>
      ))}
      {shown && <shown.Dialog autosave={autosave} onClose={() => setShown(undefined)} />}
      <AddOrOpen />
      <DropTarget />
    </>
  );
}

function AddOrOpen() {
  const t = useMessages(messages);
  const words = useMessages(projectMessages);
  const question = undecided.value;
  if (!question) return null;
  const answer = (choice?: () => void) => {
    undecided.value = undefined;
    choice?.();
  };
  const footer = (
    <>
      <Button onClick={() => answer(question.open)}>{t("openAsNew")}</Button>
      {question.add && (
        <Button variant="primary" onClick={() => answer(question.add)}>
          {t("addToProject")}
        </Button>
      )}
    </>
  );
  if (question.modules) {
    return (
      <Dialog title={words("moduleOrOpen")} footer={footer} onClose={() => answer()}>
        {question.modules.map(({ source, use }) => (
          <Button key={source} onClick={() => answer(use)}>
            {words("useAsModule", { source })}
          </Button>
        ))}
      </Dialog>
    );
  }
  const paths = question.paths.slice(0, 8).map((path) => `\`${path}\``);
  return (
    <Dialog title={t("addOrOpen")} footer={footer} onClose={() => answer()}>
      <p>
        <Prose text={t("addOrOpenHelp", { paths: paths.join(", ") })} />
      </p>
    </Dialog>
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
