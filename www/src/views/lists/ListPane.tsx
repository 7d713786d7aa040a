import { useState } from "preact/hooks";
import { useMessages, usePlayground, useQuery, useStyles } from "../hooks";
import { messages } from "../messages";
import { PaneTitle } from "../ui/PaneTitle";
import { ListRow } from "./ListRow";
import css from "./lists.css?inline";

export function ListPane() {
  useStyles(css);
  const t = useMessages(messages);
  const playground = usePlayground();
  const { result, failure, settings, store } = playground;
  const [pages, setPages] = useState<readonly (readonly [string, number])[]>([]);
  const lists = useQuery("lists", [pages]);
  const rows = lists?.rows.filter(({ paths }) => !paths.some((path) => playground.isHidden(path)));
  const stale = lists?.stale === true || failure.value !== undefined;
  const page = settings.value.layout === "page";
  const untouched = page && result.value?.ok && !result.value.hasChanges && !store.canUndo.value;
  const invites = untouched && (rows?.[0]?.total ?? 0) > 1;
  const editsValues = rows?.some(({ paths }) => paths.some((path) => /\.tfvars(\.json)?$/.test(path)));
  if (!page && !rows?.length) return null;
  return (
    <div class="pane lists" data-invites={invites || undefined} data-edits-values={editsValues}>
      <div class="pane-head">
        <PaneTitle>{t("lists")}</PaneTitle>
        {invites && <span class="list-hint">{t("lists.hint")}</span>}
      </div>
      <div class={stale ? "list-rows stale" : "list-rows"}>
        {rows?.length === 0 && <p class="muted">{t("lists.none")}</p>}
        {lists &&
          rows?.map((row) => (
            <ListRow
              key={row.name}
              row={row}
              stale={stale}
              pageSize={lists.page}
              onPage={(start) => setPages([...pages.filter(([name]) => name !== row.name), [row.name, start]])}
            />
          ))}
      </div>
    </div>
  );
}
