import type { ListVariable } from "#engine";
import { useMessages, useStyles } from "..";
import css from "./story.css?inline";
import { messages } from "./story-messages";

export function CostLegend({ variable }: { variable: ListVariable }) {
  useStyles(css);
  const t = useMessages(messages);
  return variable.items.length > 0 && <p class="cost-legend">{t("cost.legend")}</p>;
}
