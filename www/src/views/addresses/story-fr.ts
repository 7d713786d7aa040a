import type { Translation } from "../../i18n";
import type { english } from "./story-messages";

export default {
  others: { one: "{count} autre", other: "{count} autres" },
  removed: "Vous avez retiré {items}.",
  added: "Vous avez ajouté {items}.",
  edited: "Vous avez modifié {items}.",
  reordered: "Vous avez déplacé {items}.",
  renamed: "Vous avez renommé {items} en {names}.",
  contained: "Rien d’autre n’est touché.",
  "because.up": { one: "parce qu’il est remonté dans la liste", other: "parce qu’ils sont remontés dans la liste" },
  "because.down": { one: "parce qu’il est descendu dans la liste", other: "parce qu’ils sont descendus dans la liste" },
  "because.both": { one: "parce que sa position a changé", other: "parce que leur position a changé" },
  "because.keys": { one: "parce que son adresse a changé", other: "parce que leur adresse a changé" },
  rebuilt: { one: "{items} est recréé uniquement {because}.", other: "{items} sont recréés uniquement {because}." },
  rebuiltAnyway: {
    one: "{items} est recréé, et pas seulement {because}.",
    other: "{items} sont recréés, et pas seulement {because}.",
  },
  overwriting: {
    one: "{items} reprend l’objet d’un voisin, uniquement {because}.",
    other: "{items} reprennent les objets de leurs voisins, uniquement {because}.",
  },
  overwritten: "La modification paraît anodine, mais l’objet créé pour {items} devient {names}.",
  hidden: "`ignore_changes` masque le déplacement de {items} : les objets ne correspondent plus à la liste.",
  wronglyDestroyed: {
    one: "C’est le mauvais objet qui est détruit : celui de {items}.",
    other: "Ce sont les mauvais objets qui sont détruits : ceux de {items}.",
  },
  madeTwice: {
    one: "Le nouvel objet est créé pour {items}, qui en a déjà un.",
    other: "Les nouveaux objets sont créés pour {items}, qui ont déjà le leur.",
  },
  keyedByPosition: "Ces clés de `for_each` viennent des positions : elles se décalent comme avec `count`.",
  newKey: "Une nouvelle clé est une nouvelle adresse : Terraform détruit l’objet et en crée un autre.",
  blocksShift:
    "{address} reste, mais ses blocs {kind} se décalent : ils sont appariés par position, donc le plan les réécrit aussi pour {items}.",
  blocksAreASet:
    "{address} reste, et ses blocs {kind} ne se décalent pas : ils forment un ensemble, dont l’ordre ne compte pas.",
  reaches: "L’effet se propage à {items}.",
  blocks: "{count} blocs sont touchés.",
  colon: " : ",
  through: "il lit {items}.",
  replaced: { one: "{count} objet est remplacé.", other: "{count} objets sont remplacés." },
  replacedBy: {
    one: "{count} objet est remplacé, à cause de {names}.",
    other: "{count} objets sont remplacés, à cause de {names}.",
  },
  updated: { one: "{count} objet est modifié sur place.", other: "{count} objets sont modifiés sur place." },
  updatedIn: { one: "{count} objet change de {names}.", other: "{count} objets changent de {names}." },
  mayReplace: "Un type déduit figure parmi les modifications : le vrai fournisseur peut le remplacer.",
  usesPosition:
    "Les clés de {block} sont des noms, mais il calcule encore {items} à partir d’une position dans la liste.",
  moreBlocks: { one: "{count} autre bloc change.", other: "{count} autres blocs changent." },

  compare: "Comparer count et for_each",
  "fate.kept": "conservé",
  "fate.added": "ajouté",
  "fate.removed": "retiré",
  "fate.updated": "modifié",
  "fate.rebuilt": "reconstruit",
  "compare.title": "La même modification, des deux façons",
  "compare.written": "tel qu’écrit",
  "compare.count": "Un objet est lié à une position.",
  "compare.for_each": "Un objet est lié à un nom.",
  "compare.wait": "Calcul du plan…",
  "compare.more": { one: "{count} autre ligne", other: "{count} autres lignes" },

  cost: "Retirer {item} donnerait : {add} à ajouter, {change} à modifier, {destroy} à détruire.",
  "cost.legend": "À côté de chaque élément, le plan sans lui : + ajouter, ~ modifier, − détruire.",
  "cost.error": "Retirer {item} ferait échouer le plan : {title}",
  "cost.ask": "Calculer le coût du retrait de {item}",
} satisfies Translation<typeof english>;
