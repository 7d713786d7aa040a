import type { Secret } from "#engine";
import { useState } from "preact/hooks";
import { Button, Empty, Prose, useMessages, usePlayground, useQuery, useStyles, useWindow, VirtualList } from "..";
import { DriftDialog } from "./DriftDialog";
import { messages } from "./messages";
import css from "./state.css?inline";
import { WorkspaceSwitch } from "./Workspaces";

const LINE_HEIGHT = 20;
/** Lines kept above a secret that is scrolled to. */
const LEAD = 2;

export function StateTab() {
  useStyles(css);
  const t = useMessages(messages);
  const playground = usePlayground();
  const [rows, setRows] = useWindow();
  const [pointed, setPointed] = useState<number>();
  const state = useQuery("stateLines", rows);
  const [isDrifting, setDrifting] = useState(false);
  const workspaces = useQuery("workspaces", []);
  if (!state || !workspaces) return null;
  if (state.total === 0) {
    return (
      <>
        <div class="state-head row">
          <WorkspaceSwitch workspaces={workspaces} />
        </div>
        <Empty>
          <Prose text={t("none")} />
        </Empty>
      </>
    );
  }
  const copy = () =>
    playground.engine
      .ask("stateText")
      .then((text) => navigator.clipboard.writeText(text))
      .then(
        () => playground.notify({ kind: "success", text: t("copied") }),
        () => playground.notify({ kind: "warning", text: t("notCopied") }),
      );
  return (
    <>
      <div class="state-head row">
        <WorkspaceSwitch workspaces={workspaces} />
        <span class="muted" title={workspaces.statePath}>
          {t("instances", { count: state.instances })}
        </span>
        <span class="state-tools">
          <Button small variant="quiet" icon="edit" onClick={() => setDrifting(true)}>
            {t("drift")}
          </Button>
          <Button small variant="quiet" icon="copy" onClick={() => void copy()}>
            {t("copy")}
          </Button>
        </span>
      </div>
      {isDrifting && <DriftDialog onClose={() => setDrifting(false)} />}
      {state.secretCount > 0 && <Secrets count={state.secretCount} secrets={state.secrets} onPoint={setPointed} />}
      <VirtualList
        class="state-file"
        label={workspaces.statePath}
        rowHeight={LINE_HEIGHT}
        total={state.total}
        start={state.start}
        onWindow={setRows}
        scrollTo={pointed === undefined ? undefined : Math.max(0, pointed - LEAD)}
      >
        {state.lines.map(({ head, value, tail, kind }, offset) => (
          <div key={state.start + offset} class="plan-line" data-kind={kind}>
            <span lang="en">
              {head}
              <span class="state-value">{value}</span>
              {tail}
            </span>
            {kind === "secret" && <span class="state-flag">{t("inClear")}</span>}
          </div>
        ))}
      </VirtualList>
    </>
  );
}

interface Properties {
  readonly count: number;
  readonly secrets: readonly Secret[];
  readonly onPoint: (line: number) => void;
}

function Secrets({ count, secrets, onPoint }: Properties) {
  const t = useMessages(messages);
  return (
    <details class="state-secrets">
      <summary>{t("secrets", { count })}</summary>
      <p>
        <Prose text={t("why")} />
      </p>
      <ul>
        {secrets.map(({ place, line, unmarked }) => (
          <li>
            <button type="button" class="source-link" onClick={() => onPoint(line)}>
              {place}
            </button>{" "}
            {unmarked && <span class="muted">{t("unmarked")}</span>}
          </li>
        ))}
      </ul>
    </details>
  );
}
