// On each item of a list: what removing it would cost.

import type { RemovalCost } from "#engine";
import { useMemo, useState } from "preact/hooks";
import { useMessages, usePlayground, useQuery, useStyles, type Slots } from "..";
import css from "./story.css?inline";
import { messages } from "./story-messages";

export default function Cost({ variable, item, index }: Slots["item"]) {
  useStyles(css);
  const t = useMessages(messages);
  const { settings, result } = usePlayground();
  // A slow plan is made only on request, and the request lapses with the next edit.
  const [askedAbout, setAskedAbout] = useState<unknown>();
  const asked = askedAbout !== undefined && askedAbout === result.value;
  const mayApply = settings.value.applyBeforeListEdit;
  const answer = useFresh(useQuery("removalCost", [variable.name, index, mayApply, asked], { background: true }));
  const cost = answer?.label === item.label ? answer : undefined;
  if (cost?.mustBeAsked) {
    const label = t("cost.ask", { item: item.label });
    return (
      <button type="button" class="cost" aria-label={label} title={label} onClick={() => setAskedAbout(result.value)}>
        ?
      </button>
    );
  }
  if (!cost) return <span class="cost" />;
  const { add = 0, change = 0, destroy = 0 } = cost.counts ?? {};
  const label = cost.error
    ? t("cost.error", { item: item.label, title: cost.error })
    : t("cost", { item: item.label, add, change, destroy });
  const signs = [add && `+${add}`, change && `~${change}`, destroy && `−${destroy}`].filter(Boolean).join(" ");
  const tone = cost.error ? "destroy" : cost.spreads ? "replace" : "";
  return (
    <span class={`cost ${tone}`} role="img" aria-label={label} title={label}>
      {cost.error ? "!" : signs || "0"}
    </span>
  );
}

/** An answer lasts only as long as the plan that it was worked out from. */
function useFresh(answer: RemovalCost | undefined): RemovalCost | undefined {
  const result = usePlayground().result.value;
  const about = useMemo(() => result, [answer]);
  return about === result ? answer : undefined;
}
