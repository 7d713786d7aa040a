// One address: the item that it holds, a line to where that item goes, and the item that it will hold.

import type { Addresses, AddressRow, PlannedAction } from "#engine";
import type { ComponentChildren } from "preact";
import { useMessages } from "../hooks";
import { ActionBadge } from "../ui/ActionBadge";
import { messages } from "./messages";

export const ROW_HEIGHT = 38;
const LINE_WIDTH = 44;
/** In letters. A new width moves and restyles every row, which should not happen for each key. */
const ITEM_WIDTHS = [5, 8, 13, 21, 34];

/** The frame around the rows. Its columns are as wide as the items need, where there is room. */
export function Picture(properties: { addresses: Addresses; class?: string; children: ComponentChildren }) {
  const t = useMessages(messages);
  const { longestItem } = properties.addresses;
  const letters = ITEM_WIDTHS.find((width) => width >= longestItem) ?? ITEM_WIDTHS.at(-1);
  return (
    <div
      class={`picture ${properties.class ?? ""}`}
      data-items={longestItem > 0}
      data-long={longestItem > 8}
      style={{ "--letters": letters }}
    >
      {longestItem > 0 && (
        <div class="address-columns" aria-hidden="true">
          <span>{t("before")}</span>
          <span>{t("after")}</span>
        </div>
      )}
      {properties.children}
    </div>
  );
}

interface Properties {
  /** All that are drawn, among which this one is at `index`. */
  readonly rows: readonly AddressRow[];
  readonly row: AddressRow;
  readonly index: number;
}

export function Row({ rows, row, index }: Properties) {
  const t = useMessages(messages);
  const { address, action, count, before, after, to, from } = row;
  const fate = to === undefined ? "removed" : to === 0 ? "stays" : "moves";
  const origin = from === undefined ? "new" : from !== 0 ? "moves" : before === after ? "stays" : "renamed";
  const [note, notes] = useNotes(row);
  if (row.kind === "unchanged") {
    return (
      <span class="address-name address-unchanged">
        <span class="address-fold">{t("unchanged", { count })}</span>
      </span>
    );
  }
  return (
    <>
      <span class="address-name" title={count > 1 ? undefined : `${address}\n${notes}`.trim()}>
        {count > 1 ? (
          <span class="address-fold">{t("more", { count })}</span>
        ) : (
          <Address text={address.slice(row.headed)} />
        )}
        {note && <small class={row.mayReplace ? "address-doubt" : undefined}>{note}</small>}
      </span>
      <span class="address-item" data-fate={fate} aria-hidden={origin === "stays"}>
        {before !== undefined && <Item label={count > 1 ? "⋮" : before} short={row.shortBefore} />}
        {before !== undefined && fate !== "stays" && <span class="unseen"> {t(fate)} </span>}
      </span>
      <svg class="address-lines" width={LINE_WIDTH} height={ROW_HEIGHT} aria-hidden="true">
        {before !== undefined && to === undefined && <path class="destroy" d={cross(10)} />}
        {after !== undefined && from === undefined && <path class="create" d={plus(LINE_WIDTH - 10)} />}
        {to !== undefined && <Line key={to} from={0} to={to} action={row.actionAtDestination} />}
        {from !== undefined && !rows[index + from] && <Line from={from} to={0} action={action} />}
      </svg>
      <span class="address-item" data-fate={origin}>
        {after !== undefined && origin !== "stays" && <span class="unseen">{t("receives")} </span>}
        {after !== undefined && <Item label={count > 1 ? "⋮" : after} short={row.shortAfter} />}
      </span>
      {action && <ActionBadge action={action} />}
    </>
  );
}

/** That a type is exact is the least of news, so it gives way to any other. */
function useNotes({
  address,
  forcedBy,
  mayReplace,
  movedFrom,
  fidelity,
  count,
  deposed,
  imported,
  drift,
  isTainted,
  provisioners,
}: AddressRow): [shown: string, all: string] {
  const t = useMessages(messages);
  const news = [
    deposed && t("deposed", { key: deposed }),
    imported !== undefined && t("imported", { id: imported }),
    drift && t(`drift.${drift}`),
    isTainted && t("tainted"),
    provisioners > 0 && t("provisioners", { count: provisioners }),
    address.endsWith(".terraform_data.black_box") && t("blackBox"),
    fidelity && fidelity !== "exact" && t(fidelity),
    forcedBy.length > 0 && t("forced", { names: forcedBy.join(", ") }),
    mayReplace && t("mayReplace"),
    movedFrom && count === 1 && t("movedFrom", { address: movedFrom }),
  ].filter(Boolean);
  const all = fidelity === "exact" ? [...news, t(fidelity)] : news;
  return [(news.length > 0 ? news : all).join(" · "), all.join("\n")];
}

function Address({ text }: { text: string }) {
  return (
    <code>
      <bdi>{text.split(/(\[(?:\d+|"(?:[^"\\]|\\.)*")\])/).map((part, at) => (at % 2 ? <b>{part}</b> : part))}</bdi>
    </code>
  );
}

/** Names often differ only at their ends, so a long one is cut in the middle. */
function Item({ label, short = label }: { label: string; short: string | undefined }) {
  const [, head = short, tail] = (short === label ? /^(.{4,})(.{3})$/su : /^(.{2,}?)(.{1,8})$/su).exec(short) ?? [];
  return (
    <code title={label}>
      <span>{head}</span>
      {tail}
    </code>
  );
}

const middle = (row: number) => (row + 0.5) * ROW_HEIGHT;
const cross = (x: number) => `M${x - 3.5} ${middle(0) - 3.5}l7 7m0 -7l-7 7`;
const plus = (x: number) => `M${x - 4.5} ${middle(0)}h9m-4.5 -4.5v9`;

/** Between rows that are counted from this one. A line that changes row has the colour of what awaits the item. */
function Line({ from, to, action }: { from: number; to: number; action: PlannedAction | undefined }) {
  const [start, end, tip] = [middle(from), middle(to), LINE_WIDTH - 3];
  if (from === to) return <path class="address-level" d={`M3 ${start}H${tip}`} />;
  const tone = action === "update" ? "update" : action === "keep" || action === "move" ? "read" : "replace";
  const curve = `M0 ${start}C${tip * 0.6} ${start} ${tip * 0.3} ${end} ${tip - 4} ${end}H${tip}`;
  return <path class={`address-shift ${tone}`} pathLength={1} d={`${curve}m-4 -4l4 4l-4 4`} />;
}
