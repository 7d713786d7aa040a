// What Share and Embed have in common: the choice of what goes.

import type { Shared } from "#engine";
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Scenario } from "../../model";
import { encodeFragment, Refusal, sharedScenario, shareRequest, uncheckedScenario } from "../../share";
import { Button, Notice, Prose, useMessages, usePlayground } from "../../views";
import { messages } from "../messages";
import { Check } from "./parts";

const PLACES_NAMED = 12;
const FILES_LISTED = 300;
const STATE_CHARACTERS = 100_000;

/** What one output is made from. */
export interface Outgoing {
  readonly scenario: Scenario;
  /** The permalink's fragment, or why there can't be one. */
  readonly fragment: string | Refusal;
  /** Absent if the engine could not look at it. */
  readonly shared?: Shared;
}

export interface Offer {
  readonly plain: Outgoing;
  /** The same with the imported state, if there is one. */
  readonly withState?: Outgoing;
}

async function outgoing(scenario: Scenario, shared?: Shared): Promise<Outgoing> {
  const fragment = await encodeFragment(scenario).catch((error: unknown) => {
    if (error instanceof Refusal) return error;
    throw error;
  });
  return { scenario, fragment, shared };
}

/** Shows what goes and lets the user change it. No output is shown until it is made from the current choice. */
export function Sharing({ children }: { children: (offer: Offer) => ComponentChildren }) {
  const t = useMessages(messages);
  const { store, engine, study } = usePlayground();
  const scenario = store.scenario.value;
  const [choices, setChoices] = useState<ReadonlyMap<string, boolean>>(new Map());
  const [reveal, setReveal] = useState(false);
  const [made, setMade] = useState<{ key: unknown; offer?: Offer }>();
  const key = useMemo(() => ({}), [scenario, choices, reveal]);

  useEffect(() => {
    const lesson = study.peek()?.lesson;
    const madeUp = lesson ? [lesson.start, lesson.solution, lesson.start.applied ?? lesson.start] : [];
    const ask = async (withOwnState: boolean) => {
      const shared = await engine.ask("share", shareRequest(scenario, { choices, reveal, madeUp, withOwnState }));
      return outgoing(sharedScenario(scenario, shared), shared);
    };
    const make = async () => ({ plain: await ask(false), withState: scenario.ownState && (await ask(true)) });
    let isCurrent = true;
    const keep = (offer?: Offer) => isCurrent && setMade({ key, offer });
    if (engine.paused.peek()) keep();
    else make().then(keep, () => keep());
    return () => void (isCurrent = false);
  }, [key]);

  if (!made) return <p class="share-help">{t("checking")}</p>;
  if (!made.offer) {
    const accept = () => void outgoing(uncheckedScenario(scenario)).then((plain) => setMade({ key, offer: { plain } }));
    return (
      <Notice
        kind="warning"
        actions={
          <Button small onClick={accept}>
            {t("shareUnchecked")}
          </Button>
        }
      >
        {t("unchecked")}
      </Notice>
    );
  }
  const { shared } = made.offer.plain;
  const choose = (path: string, goes: boolean) => setChoices(new Map(choices).set(path, goes));
  return (
    <>
      {shared && (
        <div class="share-part">
          <FileList files={shared.files} choices={choices} onChoose={choose} />
          <SecretNotes
            shared={shared}
            hasMore={(made.offer.withState?.shared?.secrets.length ?? 0) > 0}
            reveal={reveal}
            onReveal={setReveal}
          />
        </div>
      )}
      <div class="share-outputs" inert={made.key !== key}>
        {children(made.offer)}
      </div>
    </>
  );
}

interface ListProperties {
  readonly files: Shared["files"];
  readonly choices: ReadonlyMap<string, boolean>;
  readonly onChoose: (path: string, goes: boolean) => void;
}

function FileList({ files, choices, onChoose }: ListProperties) {
  const t = useMessages(messages);
  const [filter, setFilter] = useState("");
  // A row stays where it was when the dialog opened, whatever is ticked since.
  const [first] = useState(() => new Set(files.filter(({ isShared }) => isShared).map(({ path }) => path)));
  const rows = files
    .filter(({ path }) => path.includes(filter))
    .sort((a, b) => Number(first.has(b.path)) - Number(first.has(a.path)));
  const count = files.filter(({ isShared }) => isShared).length;
  return (
    <details class="share-details" open={first.size < files.length || files.some(({ isDeleted }) => isDeleted)}>
      <summary>
        {count < files.length ? t("someFilesGo", { count, total: files.length }) : t("filesGo", { count })}
      </summary>
      {files.length > FILES_LISTED && (
        <input
          class="field"
          type="search"
          aria-label={t("filterFiles")}
          placeholder={t("filterFiles")}
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
      )}
      <div class="share-files">
        {rows.slice(0, FILES_LISTED).map(({ path, isShared, isNamed, isDeleted }) => (
          <Check key={path} checked={choices.get(path) ?? isShared} onChange={(goes) => onChoose(path, goes)}>
            <code>{path}</code>
            {(isDeleted || isNamed) && <span class="share-help">{t(isDeleted ? "onlyApplied" : "onlyName")}</span>}
          </Check>
        ))}
      </div>
    </details>
  );
}

interface NotesProperties {
  readonly shared: Shared;
  /** Whether an imported state has secrets of its own. */
  readonly hasMore: boolean;
  readonly reveal: boolean;
  readonly onReveal: (reveal: boolean) => void;
}

function SecretNotes({ shared: { secrets, keepsShape }, hasMore, reveal, onReveal }: NotesProperties) {
  const t = useMessages(messages);
  const places = (kept: boolean) => {
    const named = secrets
      .filter(({ isKept }) => isKept === kept)
      .map(({ place, isApplied }) => `\`${place}\`${isApplied ? ` (${t("asApplied")})` : ""}`);
    const count = named.length - PLACES_NAMED;
    return named.slice(0, PLACES_NAMED).join(", ") + (count > 0 ? ` ${t("morePlaces", { count })}` : "");
  };
  const [replaced, kept] = [places(false), places(true)];
  return (
    <>
      <div class="stack" aria-live="polite">
        {replaced && (
          <Notice kind={reveal ? "warning" : "info"}>
            <Prose text={t(reveal ? "revealed" : "replaced", { places: replaced })} />
          </Notice>
        )}
        {kept && !reveal && (
          <Notice kind="warning">
            <Prose text={t("kept", { places: kept })} />
          </Notice>
        )}
        {!keepsShape && <Notice kind="warning">{t("otherShape")}</Notice>}
      </div>
      {(replaced || hasMore) && (
        <Check checked={reveal} onChange={onReveal}>
          {t("reveal")}
        </Check>
      )}
    </>
  );
}

/** One output. An imported state goes into it only once the user has looked at it, and has chosen so for this one. */
export function Output({
  offer: { plain, withState },
  children,
}: {
  offer: Offer;
  children: (outgoing: Outgoing) => ComponentChildren;
}) {
  const t = useMessages(messages);
  const [goes, setGoes] = useState(false);
  const [isOpen, setOpen] = useState(false);
  const state = withState?.scenario.applied?.snapshot?.state ?? "";
  return (
    <>
      {withState && (
        <details class="share-details" onToggle={(event) => setOpen(event.currentTarget.open)}>
          <summary>{t(goes ? "stateGoes" : "stateStays")}</summary>
          {isOpen && (
            <textarea
              class="share-text"
              aria-label={t("stateHolds")}
              readOnly
              rows={8}
              value={state.slice(0, STATE_CHARACTERS)}
            />
          )}
          {state.length > STATE_CHARACTERS && <p class="share-help">{t("stateCut")}</p>}
          <Check checked={goes} onChange={setGoes}>
            {t("includeState")}
          </Check>
        </details>
      )}
      {children(goes && withState ? withState : plain)}
    </>
  );
}
