import { Button, useMessages, usePlayground, useQuery, useStyles } from "..";
import { withFilled } from "../../model";
import css from "./fixes.css?inline";
import { messages } from "./messages";

/** On the first error, if supplying what the code lacks would mend it. In a lesson, that would do the exercise. */
export function FillIn() {
  useStyles(css);
  const t = useMessages(messages);
  const playground = usePlayground();
  const { study, settings, engine } = playground;
  const isAllowed = !study.value && settings.value.readOnly !== true && settings.value.layout !== "light";
  const offer = useQuery("fillIn", isAllowed ? [] : undefined, { background: true });
  if (!offer) return null;
  const fill = async () => {
    const filled = await engine.edit("fillIn", [], withFilled);
    const paths = [...(filled?.written.keys() ?? [])].map((path) => `\`${path}\``).join(", ");
    if (filled) playground.notify({ kind: "info", text: t("filled", { paths }) });
  };
  return (
    <div class="fixes">
      <Button
        small
        variant={playground.result.value?.lacksValues ? "plain" : "primary"}
        icon="add"
        onClick={() => void fill()}
      >
        {t("fillIn")}
      </Button>
    </div>
  );
}
