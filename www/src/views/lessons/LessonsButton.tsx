import { useState } from "preact/hooks";
import { Button, lazy, Loaded, useMessages, usePlayground } from "..";
import { messages } from "./messages";

const menu = lazy(async () => (await import("./LessonMenu")).LessonMenu);

export function LessonsButton() {
  const t = useMessages(messages);
  const [isOpen, setOpen] = useState(false);
  if (usePlayground().settings.value.layout !== "page") return null;
  return (
    <>
      <Button icon="book" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {t("lessons")}
      </Button>
      {isOpen && <Loaded component={menu} properties={{ onClose: () => setOpen(false) }} />}
    </>
  );
}
