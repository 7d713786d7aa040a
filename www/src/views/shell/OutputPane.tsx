import { useId } from "preact/hooks";
import { useMessages, usePlayground } from "../hooks";
import { lazy, Loaded } from "../lazy";
import { messages } from "../messages";
import { CopyPlan } from "../plan/CopyPlan";
import { PlanTab } from "../plan/PlanTab";
import { Button } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { Tabs } from "../ui/Tabs";
import { FillButton } from "./FillButton";

const LAZY_TABS = {
  variables: lazy(async () => (await import("../variables/VariablesTab")).VariablesTab),
  values: lazy(async () => (await import("../values/ValuesTab")).ValuesTab),
  state: lazy(async () => (await import("../state/StateTab")).StateTab),
  graph: lazy(async () => (await import("../graph/GraphTab")).GraphTab),
  terminal: lazy(async () => (await import("../terminal/TerminalTab")).TerminalTab),
};

/** In the order shown. */
const TABS = ["plan", "variables", "values", "state", "graph", "terminal"] as const;

export function OutputPane() {
  const t = useMessages(messages);
  const { store, settings } = usePlayground();
  const panel = useId();
  const offered = TABS.filter((id) => settings.value.tabs?.includes(id) ?? true);
  const current = offered.find((id) => id === store.tab.value) ?? offered[0] ?? "plan";
  return (
    <div class="pane output">
      <div class="pane-head">
        <Tabs
          label={t("output")}
          tabs={offered.map((id) => ({ id, label: t(`tab.${id}`) }))}
          current={current}
          panel={panel}
          onSelect={(id) => store.showTab(id)}
        />
        {current === "plan" && <CopyPlan />}
        <FillButton pane="output" />
      </div>
      <div id={panel} class="pane-body" role="tabpanel" aria-label={t(`tab.${current}`)}>
        <Stopped />
        {current === "plan" ? <PlanTab /> : <Loaded key={current} component={LAZY_TABS[current]} properties={{}} />}
      </div>
    </div>
  );
}

export function Stopped() {
  const t = useMessages(messages);
  const { engine } = usePlayground();
  const [failure, paused] = [engine.failure.value, engine.paused.value];
  if (!failure && !paused) return null;
  const resume = () => {
    engine.paused.value = false;
    engine.retry();
  };
  return (
    <div class="pane-note" role="alert">
      <Notice
        kind={failure ? "error" : "warning"}
        actions={
          <Button small onClick={resume}>
            {t(failure ? "retry" : "resume")}
          </Button>
        }
      >
        {t(failure ? `failure.${failure}` : "paused")}
      </Notice>
    </div>
  );
}
