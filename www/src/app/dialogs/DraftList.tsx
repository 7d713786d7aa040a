import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Card } from "../../share";
import { Button, useMessages, usePlayground, useSelected } from "../../views";
import { lessonNamedBy } from "../../views/lessons/address";
import { messages } from "../messages";
import { LINK_KEY } from "../places";
import { Part, type DialogProperties } from "./parts";

export function DraftList({ autosave, onClose }: DialogProperties) {
  const t = useMessages(messages);
  const [cards, setCards] = useState<Card[]>();
  useEffect(() => {
    autosave.flush();
    void autosave.drafts.list().then(setCards);
  }, []);
  return (
    <Part title={t("drafts")} help={cards?.length === 0 ? t("noDrafts") : undefined}>
      <ul class="share-drafts">
        {cards?.map((card) => (
          <DraftRow key={card.id} card={card} autosave={autosave} onClose={onClose} />
        ))}
      </ul>
    </Part>
  );
}

/** A deleted draft keeps its row, so that no other moves under the pointer, and Undo is where Delete was. */
function DraftRow({ card, autosave, onClose }: DialogProperties & { card: Card }) {
  const t = useMessages(messages);
  const language = usePlayground().language.value;
  const [ownName, setOwnName] = useState(card.name);
  const [isRenaming, setRenaming] = useState(false);
  const [deletion, setDeletion] = useState<Promise<() => Promise<unknown>>>();
  const opener = useRef<HTMLButtonElement>(null);
  const wasRenaming = useRef(false);
  useLayoutEffect(() => {
    if (wasRenaming.current) opener.current?.focus();
    wasRenaming.current = isRenaming;
  }, [isRenaming]);

  const lesson = lessonNamedBy(card.place);
  const name =
    ownName || (lesson ? t("lessonDraft", { lesson }) : t(card.place === LINK_KEY ? "linkDraft" : "untitled"));
  const isCurrent = card.id === autosave.draftId.value;
  const saved = new Date(card.savedAt).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const facts = [saved, t("fileCount", { count: card.fileCount }), ...(isCurrent ? [t("current")] : [])];
  const whole = { name: `${name}: ${card.preview}` };

  const open = () => {
    if (deletion) return;
    onClose();
    if (!isCurrent) autosave.openDraft(card.id);
  };
  const rename = (typed: string | undefined) => {
    if (typed !== undefined) {
      setOwnName(typed);
      void autosave.drafts.rename(card.id, typed);
    }
    setRenaming(false);
  };
  const toggle = () => {
    void deletion?.then((restore) => restore());
    setDeletion(deletion ? undefined : autosave.removeDraft(card.id));
  };

  return (
    <li class={deletion && "deleted"}>
      {isRenaming ? (
        <NameForm name={name} onDone={rename} />
      ) : (
        <>
          <button ref={opener} type="button" aria-current={isCurrent} aria-disabled={deletion && true} onClick={open}>
            <strong>{name}</strong>
            <code>{card.preview}</code>
            <span class="share-help" aria-live="polite">
              {deletion ? t("deleted") : facts.join(" · ")}
            </span>
          </button>
          {!deletion && (
            <Button variant="quiet" icon="edit" label={t("renameDraft", whole)} onClick={() => setRenaming(true)} />
          )}
          {!isCurrent && (
            <Button
              key="delete"
              variant={deletion ? "plain" : "quiet"}
              icon={deletion ? "undo" : "trash"}
              label={deletion ? undefined : t("deleteDraft", whole)}
              onClick={(event) => event.detail < 2 && toggle()}
            >
              {deletion && t("undoDelete")}
            </Button>
          )}
        </>
      )}
    </li>
  );
}

function NameForm({ name, onDone }: { name: string; onDone: (name: string | undefined) => void }) {
  const t = useMessages(messages);
  const input = useRef<HTMLInputElement>(null);
  useSelected(input);
  const finish = (event: Event, typed?: string) => {
    event.preventDefault();
    onDone(typed);
  };
  return (
    <form
      class="share-rename"
      onSubmit={(event) => finish(event, input.current?.value.trim())}
      onKeyDown={(event) => event.key === "Escape" && !event.isComposing && finish(event)}
    >
      <input ref={input} class="field" aria-label={t("draftName")} defaultValue={name} maxLength={80} />
      <Button type="submit" variant="primary">
        {t("rename")}
      </Button>
    </form>
  );
}
