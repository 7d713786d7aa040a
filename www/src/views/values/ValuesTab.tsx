import type { ValueRow } from "#engine";
import { useState } from "preact/hooks";
import { Button, Empty, Notice, SourceLink, useMessages, usePlayground, useQuery, useStyles } from "..";
import { OriginChain } from "../origins/OriginChain";
import { messages } from "./messages";
import css from "./values.css?inline";
import { ValueText } from "./ValueText";

const PAGE = 100;
const KEYS = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘ I" : "Ctrl+I";

export function ValuesTab() {
  useStyles(css);
  const t = useMessages(messages);
  const playground = usePlayground();
  const [filter, setFilter] = useState("");
  const [count, setCount] = useState(PAGE);
  const [revealed, setRevealed] = useState<readonly string[]>([]);
  const values = useQuery("values", [filter, count, revealed]);
  if (!values) return null;

  const modules = new Map<string, ValueRow[]>();
  for (const row of values.rows.filter(({ location }) => !playground.isHidden(location.path))) {
    modules.set(row.module, [...(modules.get(row.module) ?? []), row]);
  }
  const left = values.total - values.rows.length;
  const toggle = (address: string) =>
    setRevealed(revealed.includes(address) ? revealed.filter((other) => other !== address) : [...revealed, address]);
  return (
    <div class="scroll values-tab">
      {(values.stale || values.unplanned) && <Notice kind="warning">{t(values.stale ? "stale" : "unplanned")}</Notice>}
      <input
        class="field"
        type="search"
        aria-label={t("filter")}
        placeholder={t("filter")}
        autocapitalize="off"
        spellcheck={false}
        value={filter}
        onInput={(event) => setFilter(event.currentTarget.value)}
      />
      {modules.size === 0 && <Empty>{t(filter ? "noMatch" : "none")}</Empty>}
      {[...modules].map(([module, rows]) => (
        <div key={module} role="group" aria-label={module || t("root")}>
          {(module || modules.size > 1) && <p class={`values-module ${module && "mono"}`}>{module || t("root")}</p>}
          <dl>
            {rows.map((row) => {
              const address = module ? `${module}.${row.name}` : row.name;
              const isRevealed = revealed.includes(address);
              return <Row key={row.name} {...{ row, address, isRevealed }} onReveal={() => toggle(address)} />;
            })}
          </dl>
        </div>
      ))}
      {left > 0 && <Button onClick={() => setCount(count + PAGE)}>{t("more", { count: left })}</Button>}
      <p class="muted">{t("hint", { keys: KEYS })}</p>
    </div>
  );
}

interface RowProperties {
  readonly row: ValueRow;
  readonly address: string;
  readonly isRevealed: boolean;
  readonly onReveal: () => void;
}

function Row({ row: { name, location, value }, address, isRevealed, onReveal }: RowProperties) {
  const t = useMessages(messages);
  const [isTraced, setTraced] = useState(false);
  const origin = useQuery("valueOrigin", isTraced && value?.traceable ? [address] : undefined);
  const verb = isRevealed ? "hide" : "show";
  return (
    <div class="values-row">
      <dt>
        <SourceLink location={location}>{name}</SourceLink>
        {value && <code class="value-type">{value.type}</code>}
      </dt>
      <dd>
        <div class="values-line">
          <ValueText value={value} />
          {value?.secret && (
            <Button small aria-label={t(`${verb}Named`, { name: address })} onClick={onReveal}>
              {t(verb)}
            </Button>
          )}
          {value?.traceable && (
            <Button
              small
              aria-label={t("whyNamed", { name: address })}
              aria-expanded={isTraced}
              onClick={() => setTraced(!isTraced)}
            >
              {t("why")}
            </Button>
          )}
        </div>
        {origin && <OriginChain origin={origin} />}
      </dd>
    </div>
  );
}
