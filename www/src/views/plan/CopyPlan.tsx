import { useMessages, usePlayground } from "../hooks";
import { messages } from "../messages";
import { Button } from "../ui/Button";

/** Only the lines in view are on the page, so selecting them can't give a long plan whole. */
export function CopyPlan() {
  const t = useMessages(messages);
  const playground = usePlayground();
  const copy = () =>
    playground.engine
      .ask("text")
      .then((text) => navigator.clipboard.writeText(text))
      .then(
        () => playground.notify({ kind: "success", text: t("plan.copied") }),
        () => playground.notify({ kind: "warning", text: t("plan.notCopied") }),
      );
  return (
    <div class="pane-tools">
      <Button variant="quiet" small icon="copy" label={t("plan.copy")} onClick={() => void copy()} />
    </div>
  );
}
