import type { AddressRow } from "#engine";
import { useState } from "preact/hooks";
import { RepairButtons } from "../repair/RepairButtons";
import { Story } from "./Story";
import { useMessages, usePlayground, useQuery, useStyles } from "../hooks";
import { messages } from "../messages";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Notice";
import { PaneTitle } from "../ui/PaneTitle";
import { Prose } from "../ui/Prose";
import { useWindow, VirtualList } from "../ui/VirtualList";
import css from "./addresses.css?inline";
import { messages as rowMessages } from "./messages";
import { Picture, Row, ROW_HEIGHT } from "./Row";

/** A longer address may be cut in its row, so it is spelt out while it is selected. */
const LONG_ADDRESS = 28;

export function AddressPane() {
  useStyles(css);
  const t = useMessages(messages);
  const words = useMessages(rowMessages);
  const playground = usePlayground();
  const [rows, setRows] = useWindow();
  const [unfolded, setUnfolded] = useState(false);
  const [filter, setFilter] = useState("");
  const addresses = useQuery("addresses", [...rows, unfolded, filter]);
  const stale = playground.result.value?.stale || playground.failure.value ? "stale" : "";
  const chosen = playground.selected.value;

  const draw = (row: AddressRow, index: number, all: readonly AddressRow[]) => {
    const key = `${row.kind} ${row.address} ${row.deposed}`;
    if (row.kind === "module") {
      return (
        <div key={key} class="address-module">
          {row.address ? <code>{row.address}</code> : words("root")}
        </div>
      );
    }
    const isFold = row.count > 1 || row.kind === "unchanged";
    const selected = isFold ? undefined : chosen === row.address;
    const choose = () => (isFold ? setUnfolded(true) : playground.select(selected ? undefined : row.address));
    return (
      <button key={key} type="button" class="address" aria-pressed={selected} onClick={choose}>
        <Row rows={all} row={row} index={index} />
      </button>
    );
  };

  return (
    <div class="pane addresses">
      <div class="pane-head">
        <PaneTitle>{t("addresses")}</PaneTitle>
        {addresses && <span class="muted">{t("addresses.count", { count: addresses.instances })}</span>}
        <div class="pane-tools">
          {(addresses?.isLarge || filter) && (
            <input
              class="field address-filter"
              type="search"
              aria-label={words("filter.label")}
              placeholder={words("filter")}
              autocapitalize="off"
              spellcheck={false}
              value={filter}
              onInput={(event) => setFilter(event.currentTarget.value)}
            />
          )}
          {!filter && (unfolded || addresses?.isFolded) && (
            <Button variant="quiet" small onClick={() => setUnfolded(!unfolded)}>
              {words(unfolded ? "fold" : "unfold")}
            </Button>
          )}
        </div>
      </div>
      <div class="pane-body">
        {addresses?.total === 0 && (
          <Empty>
            <Prose text={filter ? words("noMatch") : t("addresses.none")} />
          </Empty>
        )}
        {addresses && addresses.total > 0 && (
          <Picture class={stale} addresses={addresses}>
            <VirtualList
              label={t("addresses")}
              rowHeight={ROW_HEIGHT}
              total={addresses.total}
              start={addresses.start}
              onWindow={setRows}
            >
              {addresses.rows.map(draw)}
            </VirtualList>
          </Picture>
        )}
        <div class={`address-foot ${stale}`}>
          {chosen !== undefined && chosen.length > LONG_ADDRESS && <code class="address-whole">{chosen}</code>}
          <Unstored label={words("ephemeral")} names={addresses?.ephemeral} />
          <Unstored label={words("actions")} names={addresses?.actions} />
          <Story isSmall={addresses?.isLarge === false} />
        </div>
        <RepairButtons />
      </div>
    </div>
  );
}

function Unstored({ label, names = [] }: { label: string; names: readonly string[] | undefined }) {
  if (names.length === 0) return null;
  return (
    <p class="address-unstored muted">
      {label} <code>{names.join(", ")}</code>
    </p>
  );
}
