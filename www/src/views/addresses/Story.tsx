// Under the picture: what was asked for, and what comes with it.

import type { BlockDamage, ShiftStory } from "#engine";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button, lazy, Loaded, useMessages, usePlayground, useQuery, useStyles } from "..";
import { BothWays } from "./BothWays";
import { one, useSentences } from "./sentences";
import css from "./story.css?inline";
import { messages } from "./story-messages";

const comparison = lazy(() => import("./Comparison").then((module) => module.Comparison));

/** `isSmall` says that planning the edit the other way, unasked, is quick. */
export function Story({ isSmall }: { isSmall: boolean }) {
  useStyles(css);
  const t = useMessages(messages);
  const story = useQuery("story", []);
  const isLesson = usePlayground().study.value !== undefined;
  const [comparing, setComparing] = useState(false);
  return (
    <>
      <div aria-live="polite">{story && <Told story={story} />}</div>
      {story?.canCompare && isSmall && !isLesson && <BothWays />}
      {story?.canCompare && (
        <div class="story-tools">
          <Button small aria-haspopup="dialog" onClick={() => setComparing(true)}>
            {t("compare")}
          </Button>
        </div>
      )}
      {comparing && <Loaded component={comparison} properties={{ onClose: () => setComparing(false) }} />}
    </>
  );
}

function Told({ story }: { story: ShiftStory }) {
  const t = useMessages(messages);
  const say = useSentences();
  const { rebuilt, overwriting, hidden, damage, direction } = story;
  const because = (count: number) => t(`because.${direction}`, { count });
  const asked = [
    ...(["removed", "added", "edited", "reordered"] as const).map((key) => say(key, story[key])),
    say("renamed", story.renamed, { names: story.newNames }),
  ];
  // Where one block rebuilds the very items that another updates, the worse fate is the story.
  const isTold = rebuilt.total === overwriting.total && overwriting.first.every((name) => rebuilt.first.includes(name));
  const collateral: ComponentChildren[] = [
    say("hidden", hidden),
    say("wronglyDestroyed", story.wronglyDestroyed),
    say("madeTwice", story.madeTwice),
    say(story.hasOtherCause ? "rebuiltAnyway" : "rebuilt", rebuilt, { because: because(rebuilt.total) }),
    !isTold && say("overwriting", overwriting, { because: because(overwriting.total) }),
    !isTold &&
      story.overwritten !== undefined &&
      say("overwritten", one(story.overwritten), { names: one(overwriting.first[0]) }),
    story.isKeyedByPosition && say("keyedByPosition"),
    story.losesObjectToNewKey && say("newKey"),
    ...story.blocks.map(({ address, kind, isOrdered, moved }) =>
      say(isOrdered ? "blocksShift" : "blocksAreASet", moved, { address: one(address), kind: one(kind) }),
    ),
    ...damage
      .filter(({ usesPosition }) => usesPosition)
      .map(({ block, forcing, changed }) =>
        say("usesPosition", forcing.total > 0 ? forcing : changed, { block: one(block) }),
      ),
    damage.some(({ mayReplace }) => mayReplace) && say("mayReplace"),
    story.isContained && !story.losesObjectToNewKey && say("contained"),
  ];
  const harms = rebuilt.total + hidden.total > 0 || story.losesObjectToNewKey || damage.some(spreadsReplacement);
  const shifts = overwriting.total > 0 || story.blocks.some(({ isOrdered }) => isOrdered);
  const tone = harms ? "replace" : shifts ? "update" : story.isContained ? "create" : "read";
  const reached = damage.filter(({ through }) => through.total > 0).map(({ block }) => block);
  const isWorthListing = damage.length > 1 || reached.length > 0;
  return (
    <div class={`story ${tone}`}>
      <p>
        <strong>{asked}</strong>
        {collateral}
      </p>
      {isWorthListing && (
        <details>
          <summary>
            {reached.length > 0
              ? say("reaches", { first: reached.slice(0, 2), total: reached.length })
              : t("blocks", { count: damage.length + story.moreDamage })}
          </summary>
          <ul>
            {damage.map((block) => (
              <Damage key={block.block} damage={block} />
            ))}
            {story.moreDamage > 0 && <li>{t("moreBlocks", { count: story.moreDamage })}</li>}
          </ul>
        </details>
      )}
    </div>
  );
}

function spreadsReplacement({ replaced, through, usesPosition }: BlockDamage): boolean {
  return replaced > 0 && (through.total > 0 || usesPosition);
}

function Damage({ damage }: { damage: BlockDamage }) {
  const t = useMessages(messages);
  const say = useSentences();
  const { block, replaced, forcing, updated, changed, through } = damage;
  return (
    <li data-follows={through.total > 0}>
      <code class="story-block">{block}</code>
      {t("colon")}
      {say("through", through)}
      {replaced > 0 && say(forcing.total > 0 ? "replacedBy" : "replaced", replaced, { names: forcing })}
      {updated > 0 && say(changed.total > 0 ? "updatedIn" : "updated", updated, { names: changed })}
    </li>
  );
}
