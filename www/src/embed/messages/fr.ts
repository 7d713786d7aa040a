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
  projectTooLarge: "C’est trop volumineux : un projet contient au plus {megabytes} Mo de texte dans {files} fichiers.",
  nothingToOpen: "Il n’y a ici aucun fichier texte à ouvrir.",
  badPath:
    "`{path}` ne peut pas servir ici de nom de fichier. Utilisez chaque nom une seule fois, sous forme de chemin relatif comme `modules/app/main.tf`.",
  unreachable: "Impossible de lire `{name}`. Vérifiez qu’il existe toujours, puis réessayez.",
  noLesson: "Aucune leçon ne s’appelle `{name}`. Choisissez-en une sous Leçons, dans la page complète.",
  lessonNewer: "Cette leçon a été écrite pour une version plus récente de planground.",
  lessonInvalid: "Cette leçon contient une erreur dans `{path}`, à `{place}`. Attendu : `{expected}`.",
  tool: "`{path}` a été ignoré : il appartient à un outil.",
  state: "`{path}` a été ignoré : un véritable état peut contenir des secrets.",
  binary: "`{path}` a été ignoré : ce n’est pas du texte.",
  encoding: "`{path}` est illisible : la ligne {line} n’est ni en UTF-8 ni en UTF-16. Enregistrez le fichier en UTF-8.",
  nul: "`{path}` est illisible : la ligne {line} contient un caractère NUL. Supprimez-le, ou enregistrez le fichier en UTF-8.",
  large: "`{path}` est trop volumineux : un fichier contient au plus {megabytes} Mo.",
  name: "`{path}` a été ignoré : ce nom n’est pas valide sur tous les systèmes.",
  openInPage: "Ouvrir en pleine page, dans un nouvel onglet",
} satisfies Translation<typeof en>;
