import type { ShownOrigin } from "#engine";
import { Fragment } from "preact";
import { Prose, SourceLink, useMessages, useStyles } from "..";
import { messages } from "./messages";
import css from "./origins.css?inline";

/** The references that lead from a value back to its source, each linked to its line. */
export function OriginChain({ origin }: { origin: ShownOrigin }) {
  useStyles(css);
  const t = useMessages(messages);
  const { quality, links, skipped, source, location } = origin;
  return (
    <div class="origin unknown">
      <p class="origin-title">{t(quality)}</p>
      <ol aria-label={t(quality)}>
        {links.map(({ code, module, spread, location }, index) => (
          <Fragment key={index}>
            {skipped > 0 && index === links.length / 2 && <li class="muted">{t("skipped", { count: skipped })}</li>}
            <li>
              <div class="origin-step">
                <code lang="en">{code}</code>
                {module && <span class="muted">{t("inModule", { module })}</span>}
                <SourceLink location={location} />
              </div>
              {spread && (
                <p class="muted">
                  <Prose text={spread} />
                </p>
              )}
            </li>
          </Fragment>
        ))}
        <li class="origin-source">
          <Prose text={source} /> <SourceLink location={location} />
        </li>
      </ol>
    </div>
  );
}
