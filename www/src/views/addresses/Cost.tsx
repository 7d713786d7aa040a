// On each item of a list: what removing it would cost.

import type { ListItem, ListRow } from "#engine";
import { useMemo, useState } from "preact/hooks";
import { useMessages, usePlayground, useQuery, useStyles } from "..";
import { mayApply } from "../lists/edit";
import css from "./story.css?inline";
import { messages } from "./story-messages";

export function Cost({ row, item }: { row: ListRow; item: ListItem }) {
  useStyles(css);
  const t = useMessages(messages);
  const playground = usePlayground();
  const { result } = playground;
  // A slow plan is made only on request, and the request lapses with the next edit.
  const [askedAbout, setAskedAbout] = useState<unknown>();
  const asked = askedAbout !== undefined && askedAbout === result.value;
  const cost = useQuery("removalCost", [row.name, item.id, mayApply(playground), asked], { background: true });
  // An answer lasts only as long as the plan that it was worked out from. After that it just keeps its space.
  const plannedWith = useMemo(() => result.value, [cost]);
  const isOld = plannedWith !== result.value || cost?.id !== item.id;
  const style = { "--digits": String(row.total).length };
  if (cost?.mustBeAsked) {
    const label = t("cost.ask", { item: item.label });
    return (
      <button
        type="button"
        class="cost"
        style={style}
        aria-label={label}
        title={label}
        onClick={() => setAskedAbout(result.value)}
      >
        ?
      </button>
    );
  }
  if (!cost) return <span class="cost" style={style} aria-hidden="true" />;
  const { add = 0, change = 0, destroy = 0 } = cost.counts ?? {};
  const label = cost.error
    ? t("cost.error", { item: item.label, title: cost.error })
    : t("cost", { item: item.label, add, change, destroy });
  const signs = [add && `+${add}`, change && `~${change}`, destroy && `−${destroy}`].filter(Boolean).join(" ");
  const tone = cost.error ? "destroy" : cost.spreads ? "replace" : "";
  return (
    <span class={`cost ${tone}`} style={style} role="img" aria-hidden={isOld} aria-label={label} title={label}>
      {cost.error ? "!" : signs || "0"}
    </span>
  );
}
