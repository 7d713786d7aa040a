import { useLayoutEffect, useRef } from "preact/hooks";
import { PlanLine, ProblemCard, Prose, useMessages, usePlayground, useStyles } from "..";
import { CommandLine } from "./CommandLine";
import { messages } from "./messages";
import { terminalOf, type Entry } from "./terminal";
import css from "./terminal.css?inline";

export function TerminalTab() {
  useStyles(css);
  const t = useMessages(messages);
  const terminal = terminalOf(usePlayground());
  const entries = terminal.entries.value;
  const log = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = log.current;
    if (!element) return;
    // It fires once at the start, and again when a longer command line takes room from the log.
    const observer = new ResizeObserver(() => (element.scrollTop = element.scrollHeight));
    observer.observe(element);
    return () => observer.disconnect();
  }, [entries]);
  return (
    <>
      <div ref={log} class="terminal-log" role="log" aria-label={t("log")} tabIndex={0}>
        <p class="terminal-note muted">
          <Prose text={t("welcome")} />
        </p>
        {entries.map((entry) => (
          <Exchange key={entry.id} entry={entry} />
        ))}
      </div>
      <CommandLine terminal={terminal} />
    </>
  );
}

export function Exchange({ entry: { prompt, line, printed, exitCode, lost } }: { entry: Entry }) {
  const t = useMessages(messages);
  return (
    <div class="terminal-entry">
      <div class="terminal-typed">
        <span class="terminal-prompt">{prompt}</span>
        {line}
      </div>
      {printed.map(({ lines, problems, complaints }) => (
        <>
          <div class="terminal-output" lang="en">
            {lines.map((each) => (
              <PlanLine line={each} />
            ))}
          </div>
          {problems.map((problem) => (
            <ProblemCard problem={problem} />
          ))}
          {complaints.map((complaint) => (
            <p class="terminal-note terminal-complaint">
              <Prose text={complaint} />
            </p>
          ))}
        </>
      ))}
      {lost && <p class="terminal-note terminal-complaint">{t("lost")}</p>}
      {exitCode !== undefined && (
        <span class={`terminal-exit badge ${exitCode === 0 ? "neutral" : exitCode === 2 ? "warning" : "error"}`}>
          {t("exit", { code: exitCode })}
        </span>
      )}
    </div>
  );
}
