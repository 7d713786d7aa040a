import { catalogue } from "../../i18n";

export const messages = catalogue(
  {
    types: "How resources are simulated",
    writtenOut: "Dynamic blocks written out",
    doubt: {
      one: "`{kind}` is an inferred type, so {count} update here may really be a replacement.",
      other: "`{kind}` is an inferred type, so {count} updates here may really be replacements.",
    },
    declare: "Declare…",
  },
  {
    fr: {
      types: "Comment les ressources sont simulées",
      writtenOut: "Blocs dynamiques développés",
      doubt: {
        one: "`{kind}` est un type déduit : {count} modification peut en réalité être un remplacement.",
        other: "`{kind}` est un type déduit : {count} modifications peuvent en réalité être des remplacements.",
      },
      declare: "Déclarer…",
    },
    ja: {
      types: "リソースのシミュレーション方法",
      writtenOut: "dynamic ブロックを展開",
      doubt: "`{kind}` は推測された型のため、この {count} 件の更新は実際には置換になる可能性があります。",
      declare: "宣言する…",
    },
  },
);
