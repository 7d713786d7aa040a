import type { PlannedAction } from "#engine";
import { useMessages } from "../hooks";
import { messages } from "../messages";

/** Terraform's symbol, so that colour is never the only sign. */
export const SYMBOLS: Record<PlannedAction, string> = {
  keep: "",
  move: "→",
  import: "←",
  create: "+",
  read: "<=",
  update: "~",
  replace: "-/+",
  replaceCreatingFirst: "+/-",
  destroy: "-",
  forget: ".",
};

export function ActionBadge({ action }: { action: PlannedAction }) {
  const t = useMessages(messages);
  const kind = action === "replaceCreatingFirst" ? "replace" : action;
  return (
    <span class={`badge ${kind}`}>
      {SYMBOLS[action] && <b aria-hidden="true">{SYMBOLS[action]}</b>}
      {t(`action.${kind}`)}
    </span>
  );
}
