import { catalogue } from "../../i18n";

export const messages = catalogue(
  {
    types: "How resources are simulated",
    writtenOut: "Dynamic blocks written out",
    madeUp: { one: "{count} made-up lookup", other: "{count} made-up lookups" },
    doubt: "Does changing {names} replace a `{kind}`? The playground doesn’t know.",
    replaces: "It replaces",
    updates: "It updates",
    declare: "Choose…",
  },
  {
    fr: {
      types: "Comment les ressources sont simulées",
      writtenOut: "Blocs dynamiques développés",
      madeUp: { one: "{count} lecture inventée", other: "{count} lectures inventées" },
      doubt: "Modifier {names} remplace-t-il un `{kind}` ? Le bac à sable ne le sait pas.",
      replaces: "Cela remplace",
      updates: "Cela modifie",
      declare: "Choisir…",
    },
    ja: {
      types: "リソースのシミュレーション方法",
      writtenOut: "dynamic ブロックを展開",
      madeUp: "架空の参照結果 {count} 件",
      doubt: "{names} を変更すると `{kind}` は置換されますか？プレイグラウンドにはわかりません。",
      replaces: "置換される",
      updates: "更新される",
      declare: "選択する…",
    },
  },
);
