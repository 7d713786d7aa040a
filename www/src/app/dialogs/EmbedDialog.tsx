import { useState } from "preact/hooks";
import { LANGUAGE_NAMES, LANGUAGES, PANES, type Pane } from "../../model";
import { frameSnippet, scriptSnippet } from "../../share/snippets";
import { Dialog, useMessages, usePlayground } from "../../views";
import { messages } from "../messages";
import { CopyField, LinkNotices, Part, SecretGate, SITE, useFragment, type DialogProperties } from "./parts";

export function EmbedDialog({ onClose }: DialogProperties) {
  const t = useMessages(messages);
  const scenario = usePlayground().store.scenario.value;
  const fragment = useFragment(scenario);
  const [panes, setPanes] = useState<readonly Pane[]>(PANES);
  const [readOnly, setReadOnly] = useState(false);
  const [theme, setTheme] = useState("");
  const [lang, setLang] = useState("");
  const [autoHeight, setAutoHeight] = useState(false);

  const attributes = {
    ...(panes.length < PANES.length && { panes: panes.join(" ") }),
    ...(readOnly && { readonly: "" }),
    ...(theme && { theme }),
    ...(lang && { lang }),
  };
  const embedding = typeof fragment === "string" && { scenario, fragment, site: SITE, attributes };
  const showPane = (pane: Pane, shown: boolean) =>
    setPanes(PANES.filter((other) => (other === pane ? shown : panes.includes(other))));
  const themes = { "": t("theme.auto"), light: t("theme.light"), dark: t("theme.dark") };
  const languages = Object.fromEntries(LANGUAGES.map((language) => [language, LANGUAGE_NAMES[language]]));

  return (
    <Dialog title={t("embedTitle")} onClose={onClose} wide>
      <SecretGate>
        <LinkNotices fragment={fragment} />
        <Part title={t("panes")}>
          <div class="share-row">
            {PANES.map((pane) => (
              <Check
                key={pane}
                label={t(`pane.${pane}`)}
                checked={panes.includes(pane)}
                disabled={panes.length === 1 && panes[0] === pane}
                onChange={(shown) => showPane(pane, shown)}
              />
            ))}
          </div>
        </Part>
        <Part title={t("options")}>
          <div class="share-row">
            <Choice label={t("theme")} choices={themes} onChange={setTheme} />
            <Choice label={t("language")} choices={{ "": t("languageAuto"), ...languages }} onChange={setLang} />
            <Check label={t("readOnly")} checked={readOnly} onChange={setReadOnly} />
          </div>
        </Part>
        {embedding && (
          <>
            <Part title={t("script")} help={t("scriptHelp")}>
              <CopyField name={t("script")} text={scriptSnippet(embedding)} rows={6} button={t("copyScript")} primary />
            </Part>
            <Part title={t("frame")} help={t("frameHelp")}>
              <Check label={t("autoHeight")} checked={autoHeight} onChange={setAutoHeight} />
              <CopyField
                name={t("frame")}
                text={frameSnippet(embedding, t("frameTitle"), autoHeight)}
                rows={2}
                button={t("copyFrame")}
              />
            </Part>
          </>
        )}
      </SecretGate>
    </Dialog>
  );
}

interface Field<Value> {
  readonly label: string;
  readonly onChange: (value: Value) => void;
}

function Check({ label, onChange, ...state }: Field<boolean> & { checked: boolean; disabled?: boolean }) {
  return (
    <label class="share-field">
      <input type="checkbox" {...state} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

function Choice({ label, choices, onChange }: Field<string> & { choices: Record<string, string> }) {
  return (
    <label class="share-field">
      {label}
      <select class="button plain" onChange={(event) => onChange(event.currentTarget.value)}>
        {Object.entries(choices).map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}
