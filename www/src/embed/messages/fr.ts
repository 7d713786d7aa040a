import type { Translation } from "../../i18n";
import type en from "./en";

export default {
  linkTruncated: "Ce lien est tronqué et ne peut pas s’ouvrir. Copiez-le en entier, ou redemandez-le.",
  linkCorrupt: "Ce lien a été abîmé en route et ne peut pas s’ouvrir. Copiez-le de nouveau, ou demandez-en un autre.",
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
} satisfies Translation<typeof en>;
