import { useState } from "preact/hooks";
import { LANGUAGE_NAMES, LANGUAGES, PANES, type Pane } from "../../model";
import { frameSnippet, scriptSnippet } from "../../share/snippets";
import { Dialog, useMessages } from "../../views";
import { messages } from "../messages";
import { Check, CopyField, LinkNotices, Part, SITE, type DialogProperties } from "./parts";
import { Output, Sharing, type Outgoing } from "./sharing";

export function EmbedDialog({ onClose }: DialogProperties) {
  const t = useMessages(messages);
  return (
    <Dialog title={t("embedTitle")} onClose={onClose} wide>
      <Sharing>{(offer) => <Output offer={offer}>{(outgoing) => <Snippets {...outgoing} />}</Output>}</Sharing>
    </Dialog>
  );
}

function Snippets({ scenario, fragment }: Outgoing) {
  const t = useMessages(messages);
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
    <>
      <LinkNotices fragment={fragment} />
      <Part title={t("panes")}>
        <div class="share-row">
          {PANES.map((pane) => (
            <Check
              key={pane}
              checked={panes.includes(pane)}
              disabled={panes.length === 1 && panes[0] === pane}
              onChange={(shown) => showPane(pane, shown)}
            >
              {t(`pane.${pane}`)}
            </Check>
          ))}
        </div>
      </Part>
      <Part title={t("options")}>
        <div class="share-row">
          <Choice label={t("theme")} choices={themes} onChange={setTheme} />
          <Choice label={t("language")} choices={{ "": t("languageAuto"), ...languages }} onChange={setLang} />
          <Check checked={readOnly} onChange={setReadOnly}>
            {t("readOnly")}
          </Check>
        </div>
      </Part>
      {embedding && (
        <>
          <Part title={t("script")} help={t("scriptHelp")}>
            <CopyField name={t("script")} text={scriptSnippet(embedding)} rows={6} button={t("copyScript")} primary />
          </Part>
          <Part title={t("frame")} help={t("frameHelp")}>
            <Check checked={autoHeight} onChange={setAutoHeight}>
              {t("autoHeight")}
            </Check>
            <CopyField
              name={t("frame")}
              text={frameSnippet(embedding, t("frameTitle"), autoHeight)}
              rows={2}
              button={t("copyFrame")}
            />
          </Part>
        </>
      )}
    </>
  );
}

interface ChoiceProperties {
  readonly label: string;
  readonly choices: Record<string, string>;
  readonly onChange: (value: string) => void;
}

function Choice({ label, choices, onChange }: ChoiceProperties) {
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
