import type { Doubt, MadeUp, ResourceFacts } from "#engine";
import { useState } from "preact/hooks";
import { Button, Dialog, Empty, Notice, Prose, useMessages, usePlayground, useQuery } from "..";
import { declare } from "./declare";
import { dialogMessages } from "./dialog-messages";
import { KeepAll } from "./KeepAll";
import { messages } from "./messages";

const LEVELS = [
  ["exact", "success"],
  ["catalogued", "info"],
  ["inferred", "warning"],
] as const;

interface Closable {
  readonly onClose: () => void;
}

export function TypesDialog({ blocks, onClose }: Closable & { readonly blocks: ResourceFacts[] }) {
  const title = useMessages(messages)("types");
  const t = useMessages(dialogMessages);
  return (
    <Dialog title={title} onClose={onClose}>
      <div class="resource-levels" role="group" aria-label={title} tabIndex={0}>
        {LEVELS.map(([level, tone]) => {
          const members = blocks.filter(({ fidelity }) => fidelity === level).map(({ address }) => address);
          if (members.length === 0) return null;
          return (
            <section key={level} class="stack" aria-label={t(level)}>
              <h3 class={`badge ${tone}`}>{t(level)}</h3>
              <Prose text={t(`${level}.means`, { results: '{ id = "abc" }' })} />
              <ul lang="en">
                {members.map((address) => (
                  <li key={address}>{address}</li>
                ))}
              </ul>
            </section>
          );
        })}
        <KeepAll />
      </div>
    </Dialog>
  );
}

export function MadeUpDialog({ madeUp, onClose }: Closable & { readonly madeUp: MadeUp[] }) {
  const title = useMessages(messages)("madeUp", { count: madeUp.length });
  const t = useMessages(dialogMessages);
  return (
    <Dialog title={title} onClose={onClose} wide>
      <Prose text={t("madeUp.about", { results: '{ id = "abc" }' })} />
      <div class="resource-levels" role="group" aria-label={title} tabIndex={0} lang="en">
        {madeUp.map(({ address, values }) => (
          <section key={address} aria-label={address}>
            <code>{address}</code>
            <ul>
              {values.map(([name, value]) => (
                <li key={name}>{`${name} = ${value}`}</li>
              ))}
            </ul>
          </section>
        ))}
      </div>
    </Dialog>
  );
}

export function DeclareDialog({ doubt, onClose }: Closable & { readonly doubt: Doubt }) {
  const t = useMessages(dialogMessages);
  const { engine } = usePlayground();
  const [chosen, setChosen] = useState<string[]>([]);
  const [refused, setRefused] = useState(false);
  const toggle = (name: string) =>
    setChosen(chosen.includes(name) ? chosen.filter((other) => other !== name) : [...chosen, name]);
  const add = async () => ((await declare(engine, doubt, chosen)) ? onClose() : setRefused(true));
  const footer = (
    <Button variant="primary" onClick={() => void add()}>
      {t("add")}
    </Button>
  );
  return (
    <Dialog title={t("declare")} onClose={onClose} footer={footer}>
      <Prose text={t("declare.why", { kind: doubt.kind })} />
      <fieldset class="resource-choices">
        <legend>{t("declare.choose")}</legend>
        {[...doubt.changed, ...doubt.unchanged].map((name) => (
          <label key={name} class="row">
            <input type="checkbox" checked={chosen.includes(name)} onChange={() => toggle(name)} />
            <code>{name}</code>
            {doubt.changed.includes(name) && <span class="badge update">{t("declare.changes")}</span>}
          </label>
        ))}
      </fieldset>
      <Prose text={t("declare.comment")} />
      <code
        class="resource-comment"
        lang="en"
      >{`# planground: forces_replacement = [${[...doubt.forcing, ...chosen].join(", ")}]`}</code>
      <div role="alert">{refused && <Notice kind="error">{t("declare.refused")}</Notice>}</div>
    </Dialog>
  );
}

export function WrittenOutDialog({ onClose }: Closable) {
  const title = useMessages(messages)("writtenOut");
  const t = useMessages(dialogMessages);
  const [wanted, setWanted] = useState(usePlayground().selected.peek());
  const written = useQuery("writtenOut", [wanted]);
  return (
    <Dialog title={title} onClose={onClose} wide>
      <Prose text={t("written.about")} />
      {written?.instances.length === 0 && <Empty>{t("written.none")}</Empty>}
      {written && written.instances.length > 1 && (
        <label class="row">
          {t("written.instance")}
          <select class="field" value={written.address} onChange={(event) => setWanted(event.currentTarget.value)}>
            {written.instances.map((address) => (
              <option key={address}>{address}</option>
            ))}
          </select>
        </label>
      )}
      {written?.address && (
        <div class="written-out" role="group" aria-label={written.address} tabIndex={0}>
          {written.lines.map(({ text, isGenerated, key, note }) => (
            <div class={isGenerated ? "generated" : undefined}>
              <span lang="en">{text}</span>
              {(key ?? note) && <span class="muted">{`  # ${note ? t(`written.${note}`) : key}`}</span>}
            </div>
          ))}
        </div>
      )}
      {written?.isCut && <p class="muted">{t("written.cut", { count: written.lines.length })}</p>}
    </Dialog>
  );
}
