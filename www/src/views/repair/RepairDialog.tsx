import type { Hunk, RepairOffer } from "#engine";
import { useState } from "preact/hooks";
import { Button, Dialog, Notice, Prose, useMessages, usePlayground, useQuery } from "..";
import { withFile, withFileOpen, type Scenario } from "../../model";
import { messages } from "./messages";

interface Properties {
  /** The blocks to choose among for a conversion. With none, the repair is for a rename. */
  readonly counted: readonly string[];
  readonly onClose: (accepted?: boolean) => void;
}

function withRepair(scenario: Scenario, { files }: RepairOffer): Scenario {
  const edited = [...files].reduce((next, [path, text]) => withFile(next, path, text), scenario);
  const [first] = files.keys();
  return first === undefined || scenario.open.some((path) => files.has(path)) ? edited : withFileOpen(edited, first);
}

export function RepairDialog({ counted, onClose }: Properties) {
  const t = useMessages(messages);
  const playground = usePlayground();
  const [address, setAddress] = useState(counted[0]);
  const [key, setKey] = useState<string>();
  const conversion = useQuery("conversion", address === undefined ? undefined : [address, key]);
  const rename = useQuery("renameRepair", address === undefined ? [] : undefined);
  const offer = conversion ?? rename;
  const isLocked = ({ files }: RepairOffer) =>
    [...files.keys()].some((path) => playground.isReadOnly(path) || playground.isHidden(path));

  const accept = async () => {
    const write = (scenario: Scenario, answer: RepairOffer) =>
      isLocked(answer) ? scenario : withRepair(scenario, answer);
    const done = await (address === undefined
      ? playground.engine.edit("renameRepair", [], write)
      : playground.engine.edit("conversion", [address, key], write));
    if (!done || done.obstacle) return;
    onClose(true);
    playground.notify({ kind: "success", text: t("done") });
  };

  const footer = (
    <>
      <Button onClick={() => onClose()}>{t("cancel")}</Button>
      {offer && !offer.obstacle && (
        <Button variant="primary" disabled={isLocked(offer)} onClick={() => void accept()}>
          {t("accept")}
        </Button>
      )}
    </>
  );
  const chooseBlock = (chosen: string) => {
    setAddress(chosen);
    setKey(undefined);
  };
  const title = address === undefined ? t("move.title") : t("convert");
  return (
    <Dialog title={title} wide onClose={() => onClose()} footer={footer}>
      <div class="row repair-choices">
        <Choice label={t("block")} options={counted} value={address} onChange={chooseBlock} />
        <Choice label={t("key")} options={offer?.keys ?? []} value={key ?? offer?.key} onChange={setKey} />
      </div>
      <div role="status" class="stack">
        {!offer && <p class="muted">{t("planning")}</p>}
        {offer?.obstacle && (
          <Notice kind="warning">
            <strong>{t("obstacle")}</strong> <Prose text={offer.obstacle} />
          </Notice>
        )}
        {offer && !offer.obstacle && <Outcome offer={offer} />}
        {offer && isLocked(offer) && <Notice kind="info">{t("locked")}</Notice>}
      </div>
      {offer && <Diff hunks={offer.diff.filter(({ path }) => !playground.isHidden(path))} />}
      {offer && offer.hiddenLines > 0 && <p class="muted">{t("hiddenLines", { count: offer.hiddenLines })}</p>}
    </Dialog>
  );
}

interface ChoiceProperties {
  readonly label: string;
  readonly options: readonly string[];
  readonly value: string | undefined;
  readonly onChange: (value: string) => void;
}

function Choice({ label, options, value, onChange }: ChoiceProperties) {
  if (options.length < 2) return null;
  return (
    <label class="row">
      {label}
      <select class="field" value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
    </label>
  );
}

function Outcome({ offer }: { offer: RepairOffer }) {
  const t = useMessages(messages);
  const asCode = (names: readonly string[]) => names.map((name) => `\`${name}\``).join(", ");
  const destroyed = asCode(offer.destroyed) + (offer.moreDestroyed > 0 ? ` (+${offer.moreDestroyed})` : "");
  const sentences = [
    offer.spared > 0 && t("spared", { count: offer.spared }),
    offer.destroyed.length > 0 ? t("destroyed", { names: destroyed }) : t("destroyed.none"),
    offer.blocks.length > 1 && t("together", { names: asCode(offer.blocks) }),
  ];
  return (
    <>
      <Notice kind="success">
        <Prose text={sentences.filter(Boolean).join(" ")} />
      </Notice>
      <dl class="repair-plans">
        <dt>{t("before")}</dt>
        <dd lang="en">{offer.before}</dd>
        <dt>{t("after")}</dt>
        <dd lang="en">{offer.after}</dd>
      </dl>
    </>
  );
}

const LINE_TAGS = { "+": "ins", "-": "del", " ": "span" } as const;

function Diff({ hunks }: { hunks: readonly Hunk[] }) {
  const t = useMessages(messages);
  return [...new Set(hunks.map(({ path }) => path))].map((path) => (
    <section key={path} class="repair-file">
      <h3>{path}</h3>
      <div class="repair-diff" role="group" aria-label={t("diff", { path })} tabIndex={0}>
        {hunks
          .filter((hunk) => hunk.path === path)
          .map(({ lines }) => (
            <pre>
              {lines.map(({ sign, text }) => {
                const Line = LINE_TAGS[sign];
                return <Line>{`${sign} ${text}\n`}</Line>;
              })}
            </pre>
          ))}
      </div>
    </section>
  ));
}
