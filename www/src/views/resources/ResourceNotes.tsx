import { useState } from "preact/hooks";
import { Button, lazy, Loaded, Notice, Prose, useMessages, usePlayground, useQuery, useStyles } from "..";
import { declare } from "./declare";
import { messages } from "./messages";
import css from "./resources.css?inline";

const TYPES = lazy(async () => (await import("./dialogs")).TypesDialog);
const DECLARE = lazy(async () => (await import("./dialogs")).DeclareDialog);
const MADE_UP = lazy(async () => (await import("./dialogs")).MadeUpDialog);
const WRITTEN_OUT = lazy(async () => (await import("./dialogs")).WrittenOutDialog);

/** Shows nothing while every type is exact and no block is dynamic. */
export function ResourceNotes() {
  useStyles(css);
  const t = useMessages(messages);
  const resources = useQuery("resources", [], { background: true });
  const [open, setOpen] = useState<"types" | "declare" | "madeUp" | "writtenOut">();
  const { engine } = usePlayground();
  if (!resources) return null;
  const { blocks, doubts, hasDynamic, madeUp } = resources;
  const [doubt] = doubts;
  const isApproximate = blocks.some(({ fidelity }) => fidelity !== "exact");
  if (!isApproximate && !hasDynamic) return null;
  const onClose = () => setOpen(undefined);
  // The dialog explains why the comment can't be added.
  const answer = async (chosen: string[]) => doubt && !(await declare(engine, doubt, chosen)) && setOpen("declare");
  return (
    <div class="resource-notes stack">
      {doubt && (
        <Notice
          kind="warning"
          actions={
            <>
              <Button small onClick={() => void answer(doubt.changed)}>
                {t("replaces")}
              </Button>
              <Button small onClick={() => void answer([])}>
                {t("updates")}
              </Button>
              <Button variant="quiet" small onClick={() => setOpen("declare")}>
                {t("declare")}
              </Button>
            </>
          }
        >
          <Prose
            text={t("doubt", { names: doubt.changed.map((name) => `\`${name}\``).join(", "), kind: doubt.kind })}
          />
        </Notice>
      )}
      <div class="row">
        {isApproximate && (
          <Button variant="quiet" small icon="info" onClick={() => setOpen("types")}>
            {t("types")}
          </Button>
        )}
        {madeUp.length > 0 && (
          <Button variant="quiet" small icon="warning" onClick={() => setOpen("madeUp")}>
            {t("madeUp", { count: madeUp.length })}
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
      {open === "madeUp" && <Loaded component={MADE_UP} properties={{ madeUp, onClose }} />}
      {open === "writtenOut" && <Loaded component={WRITTEN_OUT} properties={{ onClose }} />}
    </div>
  );
}
