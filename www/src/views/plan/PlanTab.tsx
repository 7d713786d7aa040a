import type { Problem } from "#engine";
import { MissingValues } from "../files/MissingValues";
import { CardFixes } from "../fixes/CardFixes";
import { FillIn } from "../fixes/FillIn";
import { Notes } from "../notes/Notes";
import { Cause } from "../origins/Cause";
import { ResourceNotes } from "../resources/ResourceNotes";
import { useMessages, usePlayground, useQuery, useStyles } from "../hooks";
import { messages } from "../messages";
import { Empty, Notice } from "../ui/Notice";
import { PlanLine } from "../ui/PlanLine";
import { ProblemCard } from "../ui/ProblemCard";
import { Prose } from "../ui/Prose";
import { useWindow, VirtualList } from "../ui/VirtualList";
import css from "./plan.css?inline";

const LINE_HEIGHT = 20;

export function PlanTab() {
  useStyles(css);
  const t = useMessages(messages);
  const { result, selected, failure } = usePlayground();
  const [rows, setRows] = useWindow();
  const text = useQuery("planLines", rows);
  const address = selected.value;
  const found = useQuery("locate", address === undefined ? undefined : [address]);
  const diff = found?.diff;
  const stale = result.value?.stale === true;
  const idle = result.value?.ok && !result.value.hasChanges && text?.total === 1;
  return (
    <>
      <Problems />
      <Notes />
      <ResourceNotes />
      {found && !diff && (
        <div class="pane-note" role="status">
          <Notice kind="info">
            <Prose text={t("plan.unchanged", { address: found.address })} />
          </Notice>
        </div>
      )}
      {stale && <p class="plan-stale">{t("plan.stale")}</p>}
      {text && text.total > 0 && (
        <VirtualList
          class={stale || failure.value ? "plan stale" : "plan"}
          label={t("plan.text")}
          rowHeight={LINE_HEIGHT}
          total={text.total}
          start={text.start}
          onWindow={setRows}
          scrollTo={diff?.start}
        >
          {text.lines.map((line, offset) => {
            const index = text.start + offset;
            return (
              <div
                key={index}
                lang="en"
                class={diff && diff.start <= index && index < diff.end ? "selected" : undefined}
              >
                <PlanLine line={line} />
              </div>
            );
          })}
        </VirtualList>
      )}
      {idle && <Empty>{t("plan.hint")}</Empty>}
    </>
  );
}

function Problems() {
  const t = useMessages(messages);
  const { result, applyProblems, study, settings } = usePlayground();
  const { diagnostics = [], errors = 0, warnings = 0 } = result.value ?? {};
  const failedApply = applyProblems.value;
  if (diagnostics.length + failedApply.length === 0) return null;
  const firstError = diagnostics.findIndex(({ severity }) => severity === "error");
  // In a lesson or an embed, the error itself is what there is to see.
  const asksValues = result.value?.lacksValues && !study.value && settings.value.layout === "page";
  const cards = (severity: Problem["severity"]) =>
    [...diagnostics.entries()]
      .filter(([, problem]) => problem.severity === severity)
      .map(([index, problem]) => (
        <ProblemCard problem={problem}>
          {index === firstError && <FillIn />}
          <CardFixes index={index} />
          <Cause problem={problem} index={index} />
        </ProblemCard>
      ));
  const titles = new Set(diagnostics.filter(({ severity }) => severity === "warning").map(({ summary }) => summary));
  const more = errors + warnings - diagnostics.length;
  return (
    <div class="problems stack" role="group" aria-label={t("plan.problems")} tabIndex={0}>
      {failedApply.map((problem) => (
        <ProblemCard problem={problem}>
          <Cause problem={problem} />
        </ProblemCard>
      ))}
      {asksValues && <MissingValues />}
      {cards("error")}
      {titles.size > 0 && (
        <details key="warnings" class="warnings">
          <summary>
            <strong>{t("plan.warnings", { count: warnings })}</strong> <span lang="en">{[...titles].join(" · ")}</span>
          </summary>
          <div class="stack">{cards("warning")}</div>
        </details>
      )}
      {more > 0 && <p class="muted">{t("plan.more", { count: more })}</p>}
    </div>
  );
}
