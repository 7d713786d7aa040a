import type { QuickFix } from "#engine";
import { Button, Prose, useMessages, usePlayground, useStyles, type Playground } from "..";
import { withFile, type Files } from "../../model";
import css from "./fixes.css?inline";
import { messages } from "./messages";

export interface Offer {
  readonly fixes: readonly QuickFix[];
  /** What the fixes were worked out for. Each holds a whole file, so it must never meet newer text. */
  readonly files: Files;
}

/** In a lesson there are none: finding the fix is the exercise. */
export function allowedFixes(playground: Playground, fixes: readonly QuickFix[]): QuickFix[] {
  if (playground.study.value) return [];
  return fixes.filter(({ location: { path } }) => !playground.isReadOnly(path) && !playground.isHidden(path));
}

export function FixButtons({ fixes, files }: Offer) {
  useStyles(css);
  const t = useMessages(messages);
  const playground = usePlayground();
  const { store } = playground;
  if (fixes.length === 0 || files !== store.files.value) return null;
  const apply = ({ text, location }: QuickFix) => {
    store.change((scenario) => withFile(scenario, location.path, text));
    const fixed = store.files.peek();
    const undo = () => store.files.peek() === fixed && store.undo();
    // The button is about to go, so the focus follows the edit.
    playground.reveal(location, true);
    playground.notify({
      kind: "success",
      text: t("done", { path: location.path }),
      action: { label: t("undo"), run: undo },
    });
  };
  return (
    <div class="fixes" role="group" aria-label={t("fixes")}>
      {fixes.map((fix) => (
        <Button small icon="edit" onClick={() => apply(fix)}>
          <span>
            <b>{t("fix")}</b> <Prose text={fix.title} />
          </span>
        </Button>
      ))}
    </div>
  );
}
