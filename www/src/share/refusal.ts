export type RefusalReason =
  | "linkTruncated"
  | "linkCorrupt"
  | "linkNewer"
  | "linkTooLarge"
  | "zipCorrupt"
  | "projectTooLarge"
  | "nothingToOpen"
  | "badPath"
  | "unreachable"
  | "danglingLink"
  | "large"
  | "noLesson"
  | "lessonNewer"
  | "lessonInvalid";

/** Input that can't be opened. The page and the command line put the reason into words, with `details` in the holes. */
export class Refusal extends Error {
  constructor(
    readonly reason: RefusalReason,
    readonly details: Record<string, string | number> = {},
  ) {
    super(reason);
  }
}
