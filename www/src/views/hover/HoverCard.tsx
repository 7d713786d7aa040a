import type { Hover } from "#engine";
import { useState } from "preact/hooks";
import { Button, useMessages, useQuery } from "..";
import { OriginChain } from "../origins/OriginChain";
import { messages } from "../values/messages";
import { ValueText } from "../values/ValueText";

export interface Question {
  readonly path: string;
  /** The engine's offset of the character asked about. */
  readonly offset: number;
  /** The text of the expression that answered. */
  readonly code: string;
}

export function HoverCard({ question, hover }: { question: Question; hover: Hover }) {
  const t = useMessages(messages);
  const [isRevealed, setRevealed] = useState(false);
  const { rows } = useQuery("hover", isRevealed ? [question.path, question.offset, true] : undefined) ?? hover;
  const { code } = question;
  const types = new Set(rows.flatMap(({ value }) => (value ? [value.type] : [])));
  const others = hover.total - rows.length;
  const verb = isRevealed ? "hide" : "show";
  return (
    <div class="hover-card" role="dialog" aria-label={t("card", { code })} tabIndex={0}>
      <div class="hover-head">
        <code lang="en">{code}</code>
        {hover.block && <span class="badge">{t("instances", { count: hover.total })}</span>}
        {rows.some(({ value }) => value?.secret) && (
          <Button small aria-label={t(`${verb}Named`, { name: code })} onClick={() => setRevealed(!isRevealed)}>
            {t(verb)}
          </Button>
        )}
      </div>
      {!hover.block && types.size === 1 && <code class="value-type">{[...types]}</code>}
      {!hover.block && rows.length === 0 && <p class="muted">{t("never")}</p>}
      {rows.map(({ label, value, untaken }, index) => (
        <div key={index} class="hover-row">
          {label && !hover.uniform && (
            <code class="hover-label" lang="en">
              {label}
            </code>
          )}
          <ValueText value={value} />
          {!hover.block && types.size > 1 && <code class="value-type">{value?.type}</code>}
          {untaken && <span class="badge">{t("untaken")}</span>}
        </div>
      ))}
      {hover.uniform && <p class="muted">{t("uniform", { count: hover.total })}</p>}
      {others > 0 && !hover.uniform && (
        <p class="muted">{t(hover.partial ? "atLeast" : "others", { count: others })}</p>
      )}
      {(hover.facts ?? hover.documentation) && (
        <p class="row muted">
          {hover.facts && <code lang="en">{hover.facts}</code>}
          {hover.documentation && (
            <a href={hover.documentation} target="_blank" rel="noreferrer">
              {t("documentation")}
            </a>
          )}
        </p>
      )}
      {hover.origin && <OriginChain origin={hover.origin} />}
      {hover.unplanned && hover.origin?.quality === "unknown" && <p class="muted">{t("unplanned")}</p>}
    </div>
  );
}
