import { catalogue } from "../i18n/catalogue";
import type { Language } from "../model";
import type { Refusal, Skipped } from "../share";

export const messages = catalogue(
  {
    linkTruncated: "This link is cut short, so it can't be opened. Copy the whole of it, or ask for it again.",
    linkCorrupt: "This link was damaged on its way, so it can't be opened. Copy it again, or ask for a new one.",
    linkNewer:
      "This link was made by a newer release of planground. Reload the page, or open it on the site that made it.",
    linkTooLarge: "This is too large for a link, which holds at most {megabytes} MB and {files} files.",
    zipCorrupt:
      "`{name}` can't be read as a zip. It may be damaged or have a password: unpack it, then open the folder.",
    badPath:
      "`{path}` can't be a file's name here. Use each name once, as a relative path such as `modules/app/main.tf`.",
    unreachable: "`{name}` could not be read. Check that it is still there, then try again.",
    noLesson: "There is no lesson named `{name}`. Choose one under Lessons, on the full page.",
    lessonNewer: "This lesson was written for a newer release of planground.",
    lessonInvalid: "This lesson has a mistake in `{path}`, at `{place}`. Expected: `{expected}`.",
    large: "`{path}` is too large: a file holds at most {megabytes} MB.",
    openInPage: "Open in a full page, in a new tab",
    projectTooLarge: "`{path}` can't be read: the project would hold more than {megabytes} MB.",
    nothingToOpen: "There is no file to open here.",
    danglingLink: "`{name}` is a symbolic link that leads nowhere. Mend it, or delete it.",
    "skipped.tool": "Skipped, as a tool's own: {paths}.",
    "skipped.ignored": "Skipped, since git ignores them: {paths}.",
    "skipped.private": "Skipped, since they may hold credentials: {paths}.",
    "skipped.state": "Skipped, since a state or a plan can hold secrets: {paths}.",
    "skipped.large": "Skipped for their size: {paths}.",
    "skipped.name": "Skipped, since their names are not valid on every system: {paths}.",
    "skipped.outside": "Skipped, as links that lead out of the project: {paths}.",
    "skipped.crowded": "Skipped for their many files: {paths}.",
    "skipped.unreadable": "Could not be read: {paths}.",
    andMore: "{paths} and {count} more",
  },
  {
    fr: {
      linkTruncated: "Ce lien est tronqué et ne peut pas s’ouvrir. Copiez-le en entier, ou redemandez-le.",
      linkCorrupt:
        "Ce lien a été abîmé en route et ne peut pas s’ouvrir. Copiez-le de nouveau, ou demandez-en un autre.",
      linkNewer:
        "Ce lien vient d’une version plus récente de planground. Rechargez la page, ou ouvrez-le sur le site qui l’a créé.",
      linkTooLarge: "C’est trop volumineux pour un lien, qui contient au plus {megabytes} Mo et {files} fichiers.",
      zipCorrupt:
        "`{name}` est illisible en tant que zip. Il est peut-être abîmé ou protégé par un mot de passe : décompressez-le, puis ouvrez le dossier.",
      badPath:
        "`{path}` ne peut pas servir ici de nom de fichier. Utilisez chaque nom une seule fois, sous forme de chemin relatif comme `modules/app/main.tf`.",
      unreachable: "Impossible de lire `{name}`. Vérifiez qu’il existe toujours, puis réessayez.",
      noLesson: "Aucune leçon ne s’appelle `{name}`. Choisissez-en une sous Leçons, dans la page complète.",
      lessonNewer: "Cette leçon a été écrite pour une version plus récente de planground.",
      lessonInvalid: "Cette leçon contient une erreur dans `{path}`, à `{place}`. Attendu : `{expected}`.",
      large: "`{path}` est trop volumineux : un fichier contient au plus {megabytes} Mo.",
      openInPage: "Ouvrir en pleine page, dans un nouvel onglet",
      projectTooLarge: "Impossible de lire `{path}` : le projet dépasserait {megabytes} Mo.",
      nothingToOpen: "Il n’y a ici aucun fichier à ouvrir.",
      danglingLink: "`{name}` est un lien symbolique qui ne mène nulle part. Réparez-le, ou supprimez-le.",
      "skipped.tool": "Ignorés, car propres à un outil : {paths}.",
      "skipped.ignored": "Ignorés, comme le fait git : {paths}.",
      "skipped.private": "Ignorés, car ils peuvent contenir des identifiants : {paths}.",
      "skipped.state": "Ignorés, car un état ou un plan peut contenir des secrets : {paths}.",
      "skipped.large": "Ignorés pour leur taille : {paths}.",
      "skipped.name": "Ignorés, car leur nom n’est pas valide sur tous les systèmes : {paths}.",
      "skipped.outside": "Ignorés, car ces liens sortent du projet : {paths}.",
      "skipped.crowded": "Ignorés pour leurs nombreux fichiers : {paths}.",
      "skipped.unreadable": "Illisibles : {paths}.",
      andMore: "{paths} et {count} de plus",
    },
    ja: {
      linkTruncated:
        "リンクが途中で切れているため開けません。リンク全体をコピーするか、もう一度送ってもらってください。",
      linkCorrupt: "リンクが壊れているため開けません。コピーし直すか、新しいリンクを送ってもらってください。",
      linkNewer:
        "このリンクは新しいバージョンの planground で作られています。ページを再読み込みするか、リンクを作成したサイトで開いてください。",
      linkTooLarge: "リンクにするには大きすぎます。上限は {megabytes} MB、{files} ファイルです。",
      zipCorrupt:
        "`{name}` を zip として読み込めません。壊れているか、パスワード付きの可能性があります。展開してからフォルダーを開いてください。",
      badPath:
        "`{path}` はファイル名として使えません。`modules/app/main.tf` のような相対パスで、重複しない名前を付けてください。",
      unreachable: "`{name}` を読み込めませんでした。存在することを確認して、もう一度お試しください。",
      noLesson: "`{name}` というレッスンはありません。フルページの「レッスン」から選んでください。",
      lessonNewer: "このレッスンは、より新しいリリースの planground 向けに書かれています。",
      lessonInvalid: "このレッスンの `{path}` の `{place}` に誤りがあります。正しい形式: `{expected}`。",
      large: "`{path}` は大きすぎます。1 ファイルの上限は {megabytes} MB です。",
      openInPage: "新しいタブでページ全体に開く",
      projectTooLarge: "`{path}` を読み込めません。プロジェクトが {megabytes} MB を超えてしまいます。",
      nothingToOpen: "開けるファイルがありません。",
      danglingLink: "`{name}` はリンク先のないシンボリックリンクです。修正するか削除してください。",
      "skipped.tool": "ツール用のためスキップ: {paths}。",
      "skipped.ignored": "git が無視しているためスキップ: {paths}。",
      "skipped.private": "認証情報を含む可能性があるためスキップ: {paths}。",
      "skipped.state": "ステートやプランは機密情報を含む可能性があるためスキップ: {paths}。",
      "skipped.large": "サイズが大きいためスキップ: {paths}。",
      "skipped.name": "一部の OS で使えない名前のためスキップ: {paths}。",
      "skipped.outside": "プロジェクトの外へのリンクのためスキップ: {paths}。",
      "skipped.crowded": "ファイル数が多いためスキップ: {paths}。",
      "skipped.unreadable": "読み込めませんでした: {paths}。",
      andMore: "{paths} ほか {count} 件",
    },
  },
);

type Say = (key: keyof typeof messages.english, values: Record<string, string | number>) => string;

export function describeRefusal({ reason, details }: Refusal, language: Language): string {
  return (messages.in(language) as Say)(reason, details);
}

const PATHS_NAMED = 5;

/** One sentence for each reason. */
export function describeSkipped(skipped: readonly Skipped[], language: Language): string[] {
  const t = messages.in(language);
  return [...new Set(skipped.map(({ problem }) => problem))].map((problem) => {
    const all = skipped.filter((skip) => skip.problem === problem).map(({ path }) => `\`${path}\``);
    const paths = all.slice(0, PATHS_NAMED).join(", ");
    const count = all.length - PATHS_NAMED;
    return t(`skipped.${problem}`, { paths: count > 0 ? t("andMore", { paths, count }) : paths });
  });
}
