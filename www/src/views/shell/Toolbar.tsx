import { useComputed } from "@preact/signals";
import type { ComponentType } from "preact";
import { exampleOf, LANGUAGE_NAMES, LANGUAGES, pickLanguage } from "../../model";
import { LessonsButton } from "../lessons/LessonsButton";
import { useMessages, usePlayground } from "../hooks";
import { messages } from "../messages";
import { Button } from "../ui/Button";

export function Toolbar({ actions, Bar }: { actions: readonly ComponentType[]; Bar?: ComponentType }) {
  const t = useMessages(messages);
  const { settings, store } = usePlayground();
  const page = settings.value.layout === "page";
  const [Header, Name] = page ? (["header", "h1"] as const) : (["div", "span"] as const);
  return (
    <Header class="toolbar">
      <div class="toolbar-start">
        <Name class="brand" lang="en">
          <svg viewBox="0 0 32 32" aria-hidden="true">
            <rect width="32" height="32" rx="7" fill="#1f2937" />
            <path d="M6 11h10M11 6v10" stroke="#4ade80" />
            <path d="M16 23h10" stroke="#f87171" />
          </svg>
          planground
        </Name>
        {page && <span class="tagline">{t("tagline")}</span>}
        <LessonsButton />
      </div>
      <History />
      <div class="toolbar-end">
        {actions.map((Action) => (
          <Action />
        ))}
        {page && <LanguageSwitch />}
      </div>
      {page && exampleOf(store.start.value) && <p class="purpose">{t("tagline")}</p>}
      {Bar && <Bar />}
    </Header>
  );
}

function History() {
  const t = useMessages(messages);
  const playground = usePlayground();
  const { store } = playground;
  const shown = () => (playground.isVeiled.value ? undefined : playground.result.value);
  const hasChanges = useComputed(() => shown()?.hasChanges).value;
  const canApply = useComputed(() => shown()?.ok).value;
  const apply = async () => {
    const text = await playground.apply();
    if (text !== undefined) playground.notify({ kind: "success", text });
  };
  return (
    <div class="toolbar-history">
      <Button
        variant="quiet"
        icon="undo"
        title={t("undo")}
        disabled={!store.canUndo.value}
        onClick={() => store.undo()}
      >
        <span class="when-wide">{t("undo")}</span>
      </Button>
      <Button
        variant="quiet"
        icon="redo"
        label={t("redo")}
        disabled={!store.canRedo.value}
        onClick={() => store.redo()}
      />
      <Button variant="quiet" icon="reset" title={t("reset.hint")} onClick={() => playground.reset()}>
        <span class="when-wide">{t("reset")}</span>
      </Button>
      <Button
        variant={hasChanges ? "primary" : "plain"}
        title={t("apply.hint")}
        disabled={!canApply}
        onClick={() => void apply()}
      >
        {t("apply")}
      </Button>
    </div>
  );
}

function LanguageSwitch() {
  const t = useMessages(messages);
  const { settings } = usePlayground();
  return (
    <select
      class="button quiet"
      aria-label={t("language")}
      value={settings.value.language}
      onChange={(event) =>
        (settings.value = { ...settings.value, language: pickLanguage([event.currentTarget.value]) })
      }
    >
      {LANGUAGES.map((language) => (
        <option value={language} lang={language}>
          {LANGUAGE_NAMES[language]}
        </option>
      ))}
    </select>
  );
}
