import { useState } from "preact/hooks";
import { Button, lazy, Loaded, Notice, Prose, useMessages, useQuery, useStyles } from "..";
import { messages } from "./messages";
import css from "./resources.css?inline";

const TYPES = lazy(async () => (await import("./dialogs")).TypesDialog);
const DECLARE = lazy(async () => (await import("./dialogs")).DeclareDialog);
const WRITTEN_OUT = lazy(async () => (await import("./dialogs")).WrittenOutDialog);

/** Shows nothing while every type is exact and no block is dynamic. */
export function ResourceNotes() {
  useStyles(css);
  const t = useMessages(messages);
  const resources = useQuery("resources", [], { background: true });
  const [open, setOpen] = useState<"types" | "declare" | "writtenOut">();
  if (!resources) return null;
  const { blocks, doubts, hasDynamic } = resources;
  const [doubt] = doubts;
  const isApproximate = blocks.some(({ fidelity }) => fidelity !== "exact");
  if (!isApproximate && !hasDynamic) return null;
  const onClose = () => setOpen(undefined);
  return (
    <div class="resource-notes stack">
      {doubt && (
        <Notice
          kind="warning"
          actions={
            <Button small onClick={() => setOpen("declare")}>
              {t("declare")}
            </Button>
          }
        >
          <Prose text={t("doubt", { count: doubt.updates, kind: doubt.kind })} />
        </Notice>
      )}
      <div class="row">
        {isApproximate && (
          <Button variant="quiet" small icon="info" onClick={() => setOpen("types")}>
            {t("types")}
          </Button>
        )}
        {hasDynamic && (
          <Button variant="quiet" small icon="code" onClick={() => setOpen("writtenOut")}>
            {t("writtenOut")}
          </Button>
        )}
      </div>
      {open === "types" && <Loaded component={TYPES} properties={{ blocks, onClose }} />}
      {open === "declare" && doubt && <Loaded component={DECLARE} properties={{ doubt, onClose }} />}
      {open === "writtenOut" && <Loaded component={WRITTEN_OUT} properties={{ onClose }} />}
    </div>
  );
}
