import { useState } from "preact/hooks";
import { useMessages, usePlayground, useQuery, useStyles } from "../hooks";
import { messages } from "../messages";
import { PaneTitle } from "../ui/PaneTitle";
import { ListRow } from "./ListRow";
import css from "./lists.css?inline";

export function ListPane() {
  useStyles(css);
  const t = useMessages(messages);
  const { result, failure, settings, store } = usePlayground();
  const [pages, setPages] = useState<readonly (readonly [string, number])[]>([]);
  const lists = useQuery("lists", [pages]);
  const stale = lists?.stale === true || failure.value !== undefined;
  const page = settings.value.layout === "page";
  const untouched = page && result.value?.ok && !result.value.hasChanges && !store.canUndo.value;
  if (!page && !lists?.variables.length) return null;
  return (
    <div class="pane lists">
      <div class="pane-head">
        <PaneTitle>{t("lists")}</PaneTitle>
        {untouched && lists?.variables.some(({ total }) => total > 1) && <span class="muted">{t("lists.hint")}</span>}
      </div>
      <div class={stale ? "list-rows stale" : "list-rows"}>
        {lists?.variables.length === 0 && <p class="muted">{t("lists.none")}</p>}
        {lists?.variables.map((variable) => (
          <ListRow
            key={variable.name}
            variable={variable}
            stale={stale}
            pageSize={lists.page}
            onPage={(start) => setPages([...pages.filter(([name]) => name !== variable.name), [variable.name, start]])}
          />
        ))}
      </div>
    </div>
  );
}
