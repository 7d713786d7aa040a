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

export function AddressPane() {
  useStyles(css);
  const t = useMessages(messages);
  const words = useMessages(rowMessages);
  const playground = usePlayground();
  const [rows, setRows] = useWindow();
  const [unfolded, setUnfolded] = useState(false);
  const addresses = useQuery("addresses", [...rows, unfolded]);
  const stale = playground.result.value?.stale || playground.failure.value ? "stale" : "";
  return (
    <div class="pane addresses">
      <div class="pane-head">
        <PaneTitle>{t("addresses")}</PaneTitle>
        {addresses && <span class="muted">{t("addresses.count", { count: addresses.instances })}</span>}
        {addresses && (unfolded || addresses.total < addresses.instances) && (
          <div class="pane-tools">
            <Button variant="quiet" small onClick={() => setUnfolded(!unfolded)}>
              {words(unfolded ? "fold" : "unfold")}
            </Button>
          </div>
        )}
      </div>
      <div class="pane-body">
        {addresses?.total === 0 && (
          <Empty>
            <Prose text={t("addresses.none")} />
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
              {addresses.rows.map((row, index) => {
                const selected = row.count === 1 ? playground.selected.value === row.address : undefined;
                const choose = () =>
                  row.count > 1 ? setUnfolded(true) : playground.select(selected ? undefined : row.address);
                return (
                  <button key={row.address} type="button" class="address" aria-pressed={selected} onClick={choose}>
                    <Row rows={addresses.rows} row={row} index={index} />
                  </button>
                );
              })}
            </VirtualList>
          </Picture>
        )}
        <div class={`address-foot ${stale}`}>
          <Story />
          <RepairButtons />
        </div>
      </div>
    </div>
  );
}
