import type { GraphInstance, GraphNode } from "#engine";
import { SourceLink, useMessages, usePlayground } from "..";
import type { Translate } from "../../i18n";
import { messages as shared } from "../messages";
import { SYMBOLS } from "../ui/ActionBadge";
import type { Size } from "./layout";
import { messages } from "./messages";

// These follow graph.css. What is wider than its estimate is cut with an ellipsis.
const CHARACTER = 7.3;
const LONGEST_NAME = 40;
const LONGEST_KEY = 16;
const NAME_HEIGHT = 24;
const NOTE_HEIGHT = 16;
const CHIP_HEIGHT = 27;
const PADDING = 22;

type Words = Translate<typeof messages.english>;

const columns = (text: string) => text.length + (text.match(/[\u3000-\uffff]/g)?.length ?? 0);
const isNested = ({ name, module }: GraphNode) => module !== "" && name !== module;
const chipsOf = ({ instances }: GraphNode) => instances.filter(({ keys }) => keys !== "");
const hiddenIn = (node: GraphNode) => (chipsOf(node).length > 0 ? (node.count ?? 0) - node.instances.length : 0);

export function nameOf(node: GraphNode, t: Words): string {
  return node.kind === "close" ? t("close", { name: node.name }) : node.name;
}

function titleOf(node: GraphNode, t: Words): string {
  return isNested(node) ? node.name.slice(node.module.length + 1) : nameOf(node, t);
}

function expansionOf(node: GraphNode, t: Words): string {
  const { repetition, count } = node;
  if (!repetition && chipsOf(node).length === 0 && count !== 0) return "";
  const result = count === undefined ? t("unexpanded") : t("instances", { count });
  return repetition ? `${repetition} → ${result}` : result;
}

/** The width of one instance, and how many stand in a row. */
function chipGrid(node: GraphNode): [number, number] {
  const chips = chipsOf(node);
  const longest = Math.max(0, ...chips.map(({ keys, action }) => columns(`${action ? SYMBOLS[action] : ""} ${keys}`)));
  const width = Math.ceil(Math.min(longest, LONGEST_KEY) * CHARACTER) + 14;
  return [width, Math.min(chips.length, width > 90 ? 2 : 3)];
}

export function sizeOf(node: GraphNode, t: Words): Size {
  const notes = [isNested(node) ? node.module : "", expansionOf(node, t)].filter(Boolean);
  const text = Math.min(LONGEST_NAME, Math.max(columns(titleOf(node, t)), ...notes.map(columns))) * CHARACTER;
  const [chip, across] = chipGrid(node);
  const rows = across === 0 ? 0 : Math.ceil(chipsOf(node).length / across);
  return {
    width: Math.ceil(Math.max(text, across * (chip + 3))) + PADDING,
    height: 8 + NAME_HEIGHT + (notes.length + Math.sign(hiddenIn(node))) * NOTE_HEIGHT + rows * CHIP_HEIGHT,
  };
}

export function NodeCard({ node, needs }: { node: GraphNode; needs: readonly GraphNode[] }) {
  const t = useMessages(messages);
  const [expansion, chips, hidden] = [expansionOf(node, t), chipsOf(node), hiddenIn(node)];
  return (
    <>
      {isNested(node) && <span class="graph-note">{node.module}</span>}
      {node.location && <SourceLink location={node.location}>{titleOf(node, t)}</SourceLink>}
      {expansion && <span class="graph-note">{expansion}</span>}
      {chips.length > 0 && (
        <div class="graph-chips" style={{ gridTemplateColumns: `repeat(${chipGrid(node)[1]}, minmax(0, 1fr))` }}>
          {chips.map((instance) => (
            <Instance key={instance.address} {...instance} />
          ))}
        </div>
      )}
      {hidden > 0 && <span class="graph-note">{t("more", { count: hidden })}</span>}
      {node.cyclic && <span class="unseen">{t("cyclic")}</span>}
      {needs.length > 0 && (
        <span class="graph-needs">{t("needs", { names: needs.map((other) => nameOf(other, t)).join(", ") })}</span>
      )}
    </>
  );
}

function Instance({ address, keys, action }: GraphInstance) {
  const t = useMessages(shared);
  const playground = usePlayground();
  if (!action) {
    return (
      <span class="graph-chip" title={address}>
        {keys}
      </span>
    );
  }
  const kind = action === "replaceCreatingFirst" ? "replace" : action;
  const label = `${address}, ${t(`action.${kind}`)}`;
  return (
    <button
      type="button"
      class={`graph-chip ${kind}`}
      aria-label={label}
      title={label}
      onClick={() => playground.select(address)}
    >
      {SYMBOLS[action]} {keys}
    </button>
  );
}
