// Under the story: what becomes of each item under `count`, and beside that under `for_each`.

import type { AddressRow, ComparedPlan } from "#engine";
import { useMessages, useQuery } from "..";
import { messages } from "./story-messages";

const MOST_ITEMS = 6;
/** The worst last. */
const FATES = ["kept", "added", "removed", "updated", "rebuilt"] as const;
const TONES = { kept: "", added: "create", removed: "destroy", updated: "update", rebuilt: "replace" };

type Fate = (typeof FATES)[number];

export function BothWays() {
  const t = useMessages(messages);
  const { count, forEach } = useQuery("compareRepetitions", [], { background: true }) ?? {};
  if (!count || !forEach) return null;
  const sides = [fatesOf(count), fatesOf(forEach)] as const;
  const items = [...sides[0].keys()].filter((item) => sides[1].has(item));
  const differing = items.filter((item) => sides[0].get(item) !== sides[1].get(item));
  if (differing.length === 0) return null;
  const shown = items.length > MOST_ITEMS ? differing.slice(0, MOST_ITEMS) : items;
  return (
    <div class="both-ways" role="group" aria-label={t("compare.title")}>
      {(["count", "for_each"] as const).map((name, side) => (
        <p>
          <code>{name}</code>
          {FATES.map((fate) => {
            const sharing = shown.filter((item) => sides[side]?.get(item) === fate);
            return (
              sharing.length > 0 && (
                <span class={TONES[fate]}>
                  <b>{t(`fate.${fate}`)}</b> {sharing.join(", ")}{" "}
                </span>
              )
            );
          })}
        </p>
      ))}
    </div>
  );
}

/** By item, the worst that becomes of any of its objects. */
function fatesOf({ addresses }: ComparedPlan): Map<string, Fate> {
  const fates = new Map<string, Fate>();
  const note = (item: string | undefined, fate: Fate) => {
    if (item !== undefined && FATES.indexOf(fate) >= FATES.indexOf(fates.get(item) ?? "kept")) fates.set(item, fate);
  };
  for (const row of addresses.rows.filter(({ count }) => count === 1)) {
    note(row.shortBefore ?? row.before, fateOfOld(row));
    if (row.from === undefined) note(row.shortAfter ?? row.after, "added");
  }
  return fates;
}

function fateOfOld({ to, actionAtDestination: action }: AddressRow): Fate {
  if (to === undefined) return "removed";
  return action === "keep" || action === "move" ? "kept" : action === "update" ? "updated" : "rebuilt";
}
