import { permalink, Refusal, withinProject } from "../share";
import { Button, useMessages, usePlayground } from "../views";
import { describeRefusal, messages } from "./messages";

/** The site's folder. This module is built into assets/, just below it. */
export const SITE = new URL(/* @vite-ignore */ "../", import.meta.url).href;

/** Takes the reader's edits to the full page, where they are saved and can be shared. */
export function OpenInPage() {
  const playground = usePlayground();
  const t = useMessages(messages);
  const open = async () => {
    try {
      window.open(await permalink(withinProject(playground.store.scenario.peek()), SITE), "_blank", "noopener");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      playground.notify({ kind: "error", text: describeRefusal(error, playground.language.peek()) });
    }
  };
  return <Button variant="quiet" icon="outside" label={t("openInPage")} onClick={() => void open()} />;
}
