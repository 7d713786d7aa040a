import { useMessages, useStyles, type Slots } from "..";
import css from "./story.css?inline";
import { messages } from "./story-messages";

export default function CostLegend({ variable }: Slots["list"]) {
  useStyles(css);
  const t = useMessages(messages);
  return variable.items.length > 0 && <p class="cost-legend">{t("cost.legend")}</p>;
}
