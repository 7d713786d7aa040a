import type { OpenedBlock } from "#engine";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Notice, Prose, useMessages, usePlayground, useQuery, useStyles } from "..";
import { Exchange } from "../terminal/TerminalTab";
import terminal from "../terminal/terminal.css?inline";
import { messages } from "./messages";

const MOST_VALUES = 200;

/** The values that a block is about. With no names given, those of the root module. */
export function Values({ shown }: { shown?: OpenedBlock["shown"] }) {
  const t = useMessages(messages);
  const isOk = usePlayground().result.value?.ok;
  const rows = useQuery("values", ["", MOST_VALUES, []])?.rows.filter(({ module }) => module === "") ?? [];
  const named = (shown ?? rows.map(({ name }) => [name, name])).flatMap(([name, label]) => {
    const value = rows.find((row) => row.name === name)?.value;
    return value ? [{ label, value }] : [];
  });
  if (named.length === 0 || !isOk) return null;
  return (
    <dl class="light-values" aria-label={t("values")} lang="en" tabIndex={0}>
      {named.map(({ label, value }) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value.text}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Transcript({ opened: { exchanges = [], differences } }: { opened: OpenedBlock }) {
  useStyles(terminal);
  const t = useMessages(messages);
  const log = useRef<HTMLDivElement>(null);
  // As in a terminal, the end is in view, since the verdict is there.
  useLayoutEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [exchanges]);
  return (
    <>
      <div ref={log} class="terminal-log" role="log" aria-label={t("transcript")} tabIndex={0}>
        {exchanges.map((exchange, id) => (
          <Exchange key={id} entry={{ ...exchange, id, exitCode: exchange.exitCode || undefined }} />
        ))}
      </div>
      {differences[0] && (
        <div class="pane-note">
          <Notice kind="info">
            <Prose text={t("differs", { command: differences[0].command.replaceAll("`", "'") })} />
          </Notice>
        </div>
      )}
    </>
  );
}
