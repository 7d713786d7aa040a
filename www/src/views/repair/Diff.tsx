import type { Hunk } from "#engine";
import { useMessages } from "..";
import { messages } from "./messages";

const LINE_TAGS = { "+": "ins", "-": "del", " ": "span" } as const;

export function Diff({ hunks }: { hunks: readonly Hunk[] }) {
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
