import type { AddressRow } from "#engine";
import { Slot } from "../features";
import { useMessages, usePlayground, useQuery, useStyles } from "../hooks";
import { messages } from "../messages";
import { ActionBadge } from "../ui/ActionBadge";
import { Empty } from "../ui/Notice";
import { PaneTitle } from "../ui/PaneTitle";
import { Prose } from "../ui/Prose";
import { useWindow, VirtualList } from "../ui/VirtualList";
import css from "./addresses.css?inline";

const ROW_HEIGHT = 32;

export function AddressPane() {
  useStyles(css);
  const t = useMessages(messages);
  const { result, failure } = usePlayground();
  const [rows, setRows] = useWindow();
  const addresses = useQuery("addresses", rows);
  return (
    <div class="pane addresses">
      <div class="pane-head">
        <PaneTitle>{t("addresses")}</PaneTitle>
        {addresses && <span class="muted">{t("addresses.count", { count: addresses.total })}</span>}
      </div>
      <div class="pane-body">
        {addresses?.total === 0 && (
          <Empty>
            <Prose text={t("addresses.none")} />
          </Empty>
        )}
        {addresses && addresses.total > 0 && (
          <VirtualList
            class={result.value?.stale || failure.value ? "stale" : ""}
            label={t("addresses")}
            rowHeight={ROW_HEIGHT}
            total={addresses.total}
            start={addresses.start}
            onWindow={setRows}
          >
            {addresses.rows.map((row) => (
              <Row key={row.address} row={row} />
            ))}
          </VirtualList>
        )}
        <Slot name="addresses" />
      </div>
    </div>
  );
}

function Row({ row: { address, action, before, after } }: { row: AddressRow }) {
  const t = useMessages(messages);
  const playground = usePlayground();
  const selected = playground.selected.value === address;
  const changed = before !== undefined && before !== after;
  return (
    <button
      type="button"
      class="address"
      aria-pressed={selected}
      onClick={() => playground.select(selected ? undefined : address)}
    >
      <code class="address-name" title={address}>
        <bdi>{address}</bdi>
      </code>
      <span class="address-item">
        {changed && <del>{before}</del>}
        {changed && after !== undefined && (
          <span role="img" aria-label={t("addresses.becomes")}>
            {" → "}
          </span>
        )}
        {after}
      </span>
      {action && <ActionBadge action={action} />}
    </button>
  );
}
