import { catalogue } from "../../i18n";

export const messages = catalogue(
  {
    fixes: "Quick fixes",
    fix: "Fix:",
    none: "There is no quick fix here.",
    done: "Fixed in `{path}`.",
    undo: "Undo the fix",
  },
  {
    fr: {
      fixes: "Corrections rapides",
      fix: "Correction :",
      none: "Il n’y a pas de correction rapide ici.",
      done: "Corrigé dans `{path}`.",
      undo: "Annuler la correction",
    },
    ja: {
      fixes: "クイックフィックス",
      fix: "修正:",
      none: "ここで使えるクイックフィックスはありません。",
      done: "`{path}` を修正しました。",
      undo: "修正を元に戻す",
    },
  },
);
