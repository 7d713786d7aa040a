import { catalogue } from "../../i18n/catalogue";
import type { Miss } from "../../lesson";
import { commandLine, type Language } from "../../model";

export const messages = catalogue(
  {
    error: "The plan has an error: `{title}`.",
    warning: "The plan has a warning: `{title}`.",
    accepted: "The plan succeeds, and should be refused.",
    noWarning: "The plan lacks a warning that it should have.",
    shown: "The plan prints the secret.",
    stored: "The secret would be written to the state.",
    saved: "The secret would be written to a saved plan.",
    noOutput: "There is no output `{name}`.",
    sensitive: "The output `{name}` is sensitive, and should not be.",
    notSensitive: "The output `{name}` should be sensitive.",
    output: "The output `{name}` is `{found}`, and should be `{expected}`.",
    counts: "The plan is `{found}`, and should be `{expected}`.",
    exist: "Instances, by `{name}`: `{found}`. Expected: `{expected}`.",
    create: "Created, by `{name}`: `{found}`. Expected: `{expected}`.",
    update: "Updated in place, by `{name}`: `{found}`. Expected: `{expected}`.",
    destroy: "Destroyed, by `{name}`: `{found}`. Expected: `{expected}`.",
    keep: "Left alone, by `{name}`: `{found}`. Expected: `{expected}`.",
    tried: "Tried with `{inputs}`.",
    fresh: "Tried with nothing applied.",
    test: "The test `{name}` fails: `{title}`. `terraform test` in the terminal says more.",
    noRuns: "`{name}` runs no test.",
  },
  {
    fr: {
      error: "Le plan contient une erreur : `{title}`.",
      warning: "Le plan contient un avertissement : `{title}`.",
      accepted: "Le plan réussit, alors qu’il devrait être refusé.",
      noWarning: "Il manque au plan un avertissement attendu.",
      shown: "Le plan affiche le secret.",
      stored: "Le secret serait écrit dans l’état.",
      saved: "Le secret serait écrit dans un plan enregistré.",
      noOutput: "La sortie `{name}` n’existe pas.",
      sensitive: "La sortie `{name}` est sensible, et ne devrait pas l’être.",
      notSensitive: "La sortie `{name}` devrait être sensible.",
      output: "La sortie `{name}` vaut `{found}`, au lieu de `{expected}`.",
      counts: "Le plan donne `{found}`, au lieu de `{expected}`.",
      exist: "Instances, par `{name}` : `{found}`. Attendu : `{expected}`.",
      create: "Créations, par `{name}` : `{found}`. Attendu : `{expected}`.",
      update: "Modifications sur place, par `{name}` : `{found}`. Attendu : `{expected}`.",
      destroy: "Destructions, par `{name}` : `{found}`. Attendu : `{expected}`.",
      keep: "Instances inchangées, par `{name}` : `{found}`. Attendu : `{expected}`.",
      tried: "Essai avec `{inputs}`.",
      fresh: "Essai sans rien d’appliqué.",
      test: "Le test `{name}` échoue : `{title}`. `terraform test` en dit plus dans le terminal.",
      noRuns: "`{name}` ne lance aucun test.",
    },
    ja: {
      error: "プランにエラーがあります: `{title}`。",
      warning: "プランに警告があります: `{title}`。",
      accepted: "拒否されるはずのプランが成功しています。",
      noWarning: "出るはずの警告がプランにありません。",
      shown: "プランにシークレットが表示されています。",
      stored: "シークレットがステートに書き込まれます。",
      saved: "シークレットが保存したプランに書き込まれます。",
      noOutput: "出力 `{name}` がありません。",
      sensitive: "出力 `{name}` が機密扱いになっています。機密扱いにしないでください。",
      notSensitive: "出力 `{name}` は機密扱いにする必要があります。",
      output: "出力 `{name}` は `{found}` です。期待する値は `{expected}` です。",
      counts: "プランは `{found}` です。期待する結果は `{expected}` です。",
      exist: "インスタンスの `{name}`: `{found}`。期待する値: `{expected}`。",
      create: "作成されるものの `{name}`: `{found}`。期待する値: `{expected}`。",
      update: "その場で更新されるものの `{name}`: `{found}`。期待する値: `{expected}`。",
      destroy: "削除されるものの `{name}`: `{found}`。期待する値: `{expected}`。",
      keep: "変更されないものの `{name}`: `{found}`。期待する値: `{expected}`。",
      tried: "`{inputs}` で試しました。",
      fresh: "何も適用していない状態で試しました。",
      test: "テスト `{name}` が失敗しました: `{title}`。詳細はターミナルの `terraform test` で確認できます。",
      noRuns: "`{name}` はテストを 1 つも実行していません。",
    },
  },
);

const MOST_CHARACTERS = 200;

/** Backticks would end the code that they stand in. */
function asCode(text: string): string {
  return (text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS)}…` : text).replaceAll("`", "'");
}

/** What was tried, if not the plan on the screen, and what came of it. */
export function describeMiss({ check, finding }: Miss, language: Language): string {
  const t = messages.in(language) as (key: keyof typeof messages.english, values?: Record<string, string>) => string;
  const env = (check.env ?? []).map(([name, value]) => ({ name, value }));
  const inputs = [
    ...(check.env || check.args ? [commandLine({ env, args: check.args ?? [] })] : []),
    ...(check.variables ?? []).map(([name, value]) => `${name} = ${JSON.stringify(value)}`),
  ];
  const sentences = [
    inputs.length > 0 && t("tried", { inputs: asCode(inputs.join(", ")) }),
    check.fresh && t("fresh"),
    t(finding.kind, Object.fromEntries(Object.entries(finding).map(([hole, text]) => [hole, asCode(text)]))),
  ];
  return sentences.filter(Boolean).join(language === "ja" ? "" : " ");
}
