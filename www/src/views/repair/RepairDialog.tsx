import type { RepairOffer, Trial } from "#engine";
import { useState } from "preact/hooks";
import { Button, Dialog, Icon, Notice, Prose, useMessages, usePlayground, useQuery } from "..";
import { withFile, withFileOpen, type Scenario } from "../../model";
import { Diff } from "./Diff";
import { messages } from "./messages";

/** A conversion of one block, the first of `choices` to begin with; of all blocks; or `moved` blocks for renames. */
export type Request =
  { readonly kind: "block"; readonly choices: readonly string[] } | { readonly kind: "all" | "rename" };

interface Properties {
  readonly request: Request;
  readonly onClose: (accepted?: boolean) => void;
}

const QUERIES = { block: "conversion", all: "conversionOfAll", rename: "renameRepair" } as const;
const TITLES = { block: "convert", all: "convert.all", rename: "move.title" } as const;

function withRepair(scenario: Scenario, { files }: RepairOffer): Scenario {
  const edited = [...files].reduce((next, [path, text]) => withFile(next, path, text), scenario);
  const [first] = files.keys();
  return first === undefined || scenario.open.some((path) => files.has(path)) ? edited : withFileOpen(edited, first);
}

export function RepairDialog({ request, onClose }: Properties) {
  const t = useMessages(messages);
  const playground = usePlayground();
  const choices = request.kind === "block" ? request.choices : [];
  const [address, setAddress] = useState(choices[0]);
  const [key, setKey] = useState<string>();
  const question = address === undefined ? ([] as const) : ([address, key] as const);
  const offer = useQuery(QUERIES[request.kind], question);
  const isLocked = ({ files }: RepairOffer) =>
    [...files.keys()].some((path) => playground.isReadOnly(path) || playground.isHidden(path));

  const accept = async () => {
    const write = (scenario: Scenario, answer: RepairOffer) =>
      isLocked(answer) ? scenario : withRepair(scenario, answer);
    const done = await playground.engine.edit(QUERIES[request.kind], question, write);
    if (!done || done.obstacle) return;
    onClose(true);
    playground.notify({ kind: "success", text: t(done.spared > 0 ? "done" : "done.unmoved") });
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
  return (
    <Dialog title={t(TITLES[request.kind])} wide onClose={() => onClose()} footer={footer}>
      <div class="row repair-choices">
        <Choice label={t("block")} options={choices} value={address} onChange={chooseBlock} />
        <Choice label={t("key")} options={offer?.keys ?? []} value={key ?? offer?.keys[0]} onChange={setKey} />
      </div>
      <div role="status" class="stack">
        {!offer && <p class="muted">{t("planning")}</p>}
        {offer?.obstacle && (
          <Notice kind="warning">
            <strong>{t("obstacle")}</strong> <Prose text={offer.obstacle} />
          </Notice>
        )}
        {offer && !offer.obstacle && <Outcome offer={offer} />}
        {offer?.left.map(([block, obstacle]) => (
          <Notice kind="warning">
            <Prose text={t("left", { block })} /> <Prose text={obstacle} />
          </Notice>
        ))}
        {offer && isLocked(offer) && <Notice kind="info">{t("locked")}</Notice>}
      </div>
      {offer && offer.trials.length > 0 && <Trials offer={offer} />}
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
  const destroyed = firstFew(offer.destroyed, offer.moreDestroyed);
  const sentences = [
    offer.spared > 0 ? t("spared", { count: offer.spared }) : t("spared.none"),
    offer.destroyed.length > 0 ? t("destroyed", { names: destroyed }) : t("destroyed.none"),
    offer.blocks.length > 1 && t("together", { names: firstFew(offer.blocks, 0) }),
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

const MOST_NAMES = 6;

/** As code, with a count of the rest and of `more`. */
function firstFew(names: readonly string[], more: number): string {
  const left = more + Math.max(0, names.length - MOST_NAMES);
  const shown = names.slice(0, MOST_NAMES).map((name) => `\`${name}\``);
  return shown.join(", ") + (left > 0 ? ` (+${left})` : "");
}

function Trials({ offer: { trials, keepsNumbers } }: { offer: RepairOffer }) {
  const t = useMessages(messages);
  const row = ({ edit, item, lists, add, change, destroy }: Trial) => (
    <li>
      <Icon name="check" />
      <span>
        {t(`trial.${edit}`)} <code>{item}</code> <span class="muted">({lists.join(", ")})</span>
      </span>
      <span class="mono" lang="en">
        {add} to add, {change} to change, {destroy} to destroy
      </span>
    </li>
  );
  return (
    <details class="repair-trials" open={trials.length <= 8}>
      <summary>{t("trials", { count: trials.length })}</summary>
      <ul>{trials.map(row)}</ul>
      {keepsNumbers && <p class="muted">{t("numbers")}</p>}
    </details>
  );
}
