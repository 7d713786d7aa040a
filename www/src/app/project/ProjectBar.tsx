// For a project of the user's own: which root module is planned, with which values, against which state.

import { useComputed } from "@preact/signals";
import { useState } from "preact/hooks";
import { chosenValues, offeredValues, relativePath, rootOf, withRoot, withValuesChosen } from "../../model";
import { Button, useMessages, usePlayground, useQuery, useStyles } from "../../views";
import { messages } from "./messages";
import { ModulesDialog } from "./ModulesDialog";
import css from "./project.css?inline";
import { StateDialog, stateRequest } from "./StateDialog";

export function ProjectBar() {
  useStyles(css);
  const t = useMessages(messages);
  const { store, result } = usePlayground();
  const [showsModules, setShowsModules] = useState(false);
  const absent = useComputed(() => result.value?.absentModules.length ?? 0).value;
  const { name, ownState, options } = store.scenario.value;
  const isShown = name !== undefined || ownState !== undefined || options.chdir !== undefined || absent > 0;
  return (
    <>
      {isShown && (
        <div class="project-bar" role="group" aria-label={t("project")}>
          {name !== undefined && <strong>{name}</strong>}
          <RootChoice />
          <ValuesChoice />
          <Button
            small
            icon={ownState ? "check" : "add"}
            aria-haspopup="dialog"
            onClick={() => (stateRequest.value = {})}
          >
            {ownState ? t("stateInUse", { name: ownState.name }) : t("addState")}
          </Button>
          {absent > 0 && (
            <Button small icon="warning" aria-haspopup="dialog" onClick={() => setShowsModules(true)}>
              {t("absentModules", { count: absent })}
            </Button>
          )}
        </div>
      )}
      {stateRequest.value && <StateDialog {...stateRequest.value} onClose={() => (stateRequest.value = undefined)} />}
      {showsModules && <ModulesDialog onClose={() => setShowsModules(false)} />}
    </>
  );
}

function RootChoice() {
  const t = useMessages(messages);
  const { store } = usePlayground();
  const current = rootOf(store.scenario.value);
  const roots = [...new Set([current, ...(useQuery("roots", [], { background: true }) ?? [])])].sort();
  if (roots.length < 2 && current === ".") return null;
  return (
    <label>
      {t("root")}
      <select
        class="field"
        value={current}
        onChange={({ currentTarget: { value } }) => store.change((scenario) => withRoot(scenario, value))}
      >
        {roots.map((root) => (
          <option key={root} value={root}>
            {root === "." ? t("top") : root}
          </option>
        ))}
      </select>
    </label>
  );
}

function ValuesChoice() {
  const t = useMessages(messages);
  const { store } = usePlayground();
  const scenario = store.scenario.value;
  const chosen = chosenValues(scenario);
  const offered = [...new Set([...offeredValues(scenario), ...(chosen === undefined ? [] : [chosen])])];
  if (offered.length === 0) return null;
  return (
    <label>
      {t("values")}
      <select
        class="field"
        value={chosen ?? ""}
        onChange={({ currentTarget: { value } }) =>
          store.change((scenario) => withValuesChosen(scenario, value || undefined))
        }
      >
        <option value="">{t("automaticOnly")}</option>
        {offered.map((path) => (
          <option key={path} value={path}>
            {relativePath(rootOf(scenario), path)}
          </option>
        ))}
      </select>
    </label>
  );
}
