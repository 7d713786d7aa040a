import { useId, useState } from "preact/hooks";
import { Button, useMessages, usePlayground, useQuery } from "..";
import { withSamples } from "../../model";
import { messages } from "./messages";

const MOST_ROWS = 6;

/** A form for the required variables that have no value, filled with samples. */
export function MissingValues() {
  const t = useMessages(messages);
  const { engine } = usePlayground();
  const id = useId();
  const missing = useQuery("missingValues", []);
  const [typed, setTyped] = useState<ReadonlyMap<string, string>>(new Map());
  if (!missing?.length) return null;
  const values = missing.map((each) => ({ ...each, value: typed.get(each.name) ?? each.value }));
  const submit = (event: Event) => {
    event.preventDefault();
    void engine.edit("valuesText", [values], withSamples);
  };
  return (
    <form class="missing-values" aria-labelledby={id} onSubmit={submit}>
      <div class="row">
        <strong id={id}>{t("missing", { count: values.length })}</strong>
        <Button type="submit" variant="primary" small>
          {t("useValues")}
        </Button>
      </div>
      <p class="muted">{t("missingHelp")}</p>
      {values.map(({ name, description, value }) => (
        <label key={name} title={description}>
          <code>{name}</code>
          <textarea
            class="field mono"
            rows={Math.min(value.split("\n").length, MOST_ROWS)}
            autocapitalize="off"
            spellcheck={false}
            value={value}
            onInput={(event) => setTyped(new Map(typed).set(name, event.currentTarget.value))}
          />
        </label>
      ))}
    </form>
  );
}
