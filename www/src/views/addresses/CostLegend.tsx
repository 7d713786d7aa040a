import type { ListRow } from "#engine";
import { useMessages, useStyles } from "..";
import css from "./story.css?inline";
import { messages } from "./story-messages";

export function CostLegend({ row }: { row: ListRow }) {
  useStyles(css);
  const t = useMessages(messages);
  return row.items.length > 0 && <p class="cost-legend">{t("cost.legend")}</p>;
}
