import { catalogue } from "../../i18n";

export const english = {
  others: { one: "{count} other", other: "{count} others" },
  removed: "You removed {items}.",
  added: "You added {items}.",
  edited: "You changed {items}.",
  reordered: "You moved {items}.",
  renamed: "You renamed {items} to {names}.",
  contained: "Nothing else is touched.",
  "because.up": { one: "because it moved up", other: "because they moved up" },
  "because.down": { one: "because it moved down", other: "because they moved down" },
  "because.both": { one: "because its position changed", other: "because their positions changed" },
  "because.keys": { one: "because its address changed", other: "because their addresses changed" },
  rebuilt: { one: "{items} is rebuilt only {because}.", other: "{items} are rebuilt only {because}." },
  rebuiltAnyway: {
    one: "{items} is rebuilt, and not only {because}.",
    other: "{items} are rebuilt, and not only {because}.",
  },
  overwriting: {
    one: "{items} takes over a neighbour’s object, only {because}.",
    other: "{items} take over their neighbours’ objects, only {because}.",
  },
  overwritten: "The update looks harmless, but the object made for {items} becomes {names}.",
  hidden: "`ignore_changes` hides that {items} moved, so the objects no longer match the list.",
  wronglyDestroyed: {
    one: "The wrong object is destroyed: the one made for {items}.",
    other: "The wrong objects are destroyed: those made for {items}.",
  },
  madeTwice: {
    one: "The new object is made for {items}, which already has one.",
    other: "The new objects are made for {items}, which already have theirs.",
  },
  keyedByPosition: "These `for_each` keys are made from positions, so they shift just as `count` does.",
  newKey: "A new key is a new address, so Terraform destroys the object and makes another.",
  blocksShift:
    "{address} stays, but its {kind} blocks shift: they are matched by position, so the plan rewrites them for {items} too.",
  blocksAreASet: "{address} stays, and its {kind} blocks do not shift: they are a set, so their order does not matter.",
  reaches: "It spreads to {items}.",
  blocks: "{count} blocks are affected.",
  colon: ": ",
  through: "it reads {items}.",
  replaced: { one: "{count} object is replaced.", other: "{count} objects are replaced." },
  replacedBy: {
    one: "{count} object is replaced, forced by {names}.",
    other: "{count} objects are replaced, forced by {names}.",
  },
  updated: { one: "{count} object is updated in place.", other: "{count} objects are updated in place." },
  updatedIn: { one: "{count} object gets a new {names}.", other: "{count} objects get a new {names}." },
  mayReplace: "An inferred type is among the updates: the real provider may replace it instead.",
  usesPosition: "The keys of {block} are names, but it still computes {items} from a position in the list.",
  moreBlocks: { one: "{count} more block changes.", other: "{count} more blocks change." },

  compare: "Compare count and for_each",
  "fate.kept": "kept",
  "fate.added": "added",
  "fate.removed": "removed",
  "fate.updated": "updated",
  "fate.rebuilt": "rebuilt",
  "compare.title": "The same edit, both ways",
  "compare.written": "as written",
  "compare.count": "An object belongs to a position.",
  "compare.for_each": "An object belongs to a name.",
  "compare.wait": "Planning…",
  "compare.more": { one: "{count} more row", other: "{count} more rows" },

  cost: "Removing {item} would give: {add} to add, {change} to change, {destroy} to destroy.",
  "cost.legend": "Beside each item, the plan without it: + add, ~ change, − destroy.",
  "cost.error": "Removing {item} would make the plan fail: {title}",
  "cost.ask": "Work out the cost of removing {item}",
} as const;

export const messages = catalogue(english, { fr: () => import("./story-fr"), ja: () => import("./story-ja") });
