import type { Summary } from "#engine";
import { useEffect, useState } from "preact/hooks";
import { useMessages, usePlayground } from "../hooks";
import { messages } from "../messages";
import { Icon } from "../ui/Icon";

/** A plan that takes less than this is never shown as running. */
const SLOW_MILLISECONDS = 400;

function toneOf({ counts, hasChanges }: Summary): string {
  if (counts.destroy > 0) return "destroy";
  if (counts.change > 0) return "update";
  return hasChanges ? "create" : "neutral";
}

/** The plan in one line, whichever tab is open. Screen readers announce it when it changes. */
export function Status() {
  const t = useMessages(messages);
  const { result, failure, engine, store } = usePlayground();
  const summary = result.value;
  const stopped = failure.value !== undefined || engine.paused.value;
  const stale = summary?.headline !== undefined && (summary.stale || stopped);
  const count = (kind: "error" | "warning", count = 0) =>
    count > 0 && (
      <button type="button" class={`badge ${kind}`} onClick={() => store.showTab("plan")}>
        <Icon name={kind} />
        {t(`status.${kind}s`, { count })}
      </button>
    );
  return (
    <div class={`status ${summary?.ok && !stopped ? toneOf(summary) : "neutral"}`}>
      <div class="row" role="status">
        {summary?.headline === undefined ? (
          <span>{t(summary || stopped ? "status.none" : "status.planning")}</span>
        ) : (
          <strong lang="en">{summary.headline}</strong>
        )}
        {summary?.headline !== undefined && summary.absentModules.length > 0 && (
          <span class="badge warning" title={t("status.partial.hint")}>
            {t("status.partial")}
          </span>
        )}
        {summary && summary.workspace !== "default" && (
          <button type="button" class="badge read" onClick={() => store.showTab("state")}>
            {t("status.workspace", { name: summary.workspace })}
          </button>
        )}
        {stale && <span class="badge warning">{t("status.stale")}</span>}
        {count("error", summary?.errors)}
        {count("warning", summary?.warnings)}
      </div>
      {summary && !stopped && <Slow />}
    </div>
  );
}

function Slow() {
  const t = useMessages(messages);
  const busy = usePlayground().engine.busy.value;
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    if (!busy) return setSlow(false);
    const timer = setTimeout(() => setSlow(true), SLOW_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [busy]);
  return slow && <span class="muted">{t("status.planning")}</span>;
}
