import { describeRefusal } from "../embed/messages";
import { Refusal } from "../share";

/** Something for the user to put right. */
export class Mistake extends Error {}

/** One line for an error that is the user's to put right, and nothing for a fault of ours. */
export function explain(error: unknown): string | undefined {
  if (error instanceof Refusal) return describeRefusal(error, "en");
  if (error instanceof Mistake) return error.message;
  const { code, syscall, message } = error as NodeJS.ErrnoException;
  return syscall !== undefined || code?.startsWith("ERR_PARSE_ARGS") ? message : undefined;
}
