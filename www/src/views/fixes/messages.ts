import { catalogue } from "../../i18n";

export const messages = catalogue(
  {
    fixes: "Quick fixes",
    fix: "Fix:",
    none: "There is no quick fix here.",
    done: "Fixed in `{path}`.",
    undo: "Undo the fix",
    fillIn: "Fill in what is missing",
    filled: "Supplied {paths}. Your own text is unchanged.",
  },
  {
    fr: {
      fixes: "Corrections rapides",
      fix: "Correction :",
      none: "Il n’y a pas de correction rapide ici.",
      done: "Corrigé dans `{path}`.",
      undo: "Annuler la correction",
      fillIn: "Compléter ce qui manque",
      filled: "Fourni : {paths}. Votre texte est inchangé.",
    },
    ja: {
      fixes: "クイックフィックス",
      fix: "修正:",
      none: "ここで使えるクイックフィックスはありません。",
      done: "`{path}` を修正しました。",
      undo: "修正を元に戻す",
      fillIn: "足りないものを補う",
      filled: "{paths} を補いました。あなたのテキストは変更していません。",
    },
  },
);
