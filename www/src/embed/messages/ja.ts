import type { Translation } from "../../i18n";
import type en from "./en";

export default {
  linkTruncated: "リンクが途中で切れているため開けません。リンク全体をコピーするか、もう一度送ってもらってください。",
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
} satisfies Translation<typeof en>;
