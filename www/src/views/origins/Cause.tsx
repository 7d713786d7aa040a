import type { Problem } from "#engine";
import { useMessages, useQuery } from "..";
import { messages } from "./messages";
import { OriginChain } from "./OriginChain";

/** One mistake can fail many instances, and the same chain under each would bury the rest. */
const EXPLAINED = 5;

export function Cause({ problem, index }: { problem: Problem; index?: number }) {
  const t = useMessages(messages);
  const isAsked = index !== undefined && index < EXPLAINED && problem.severity === "error";
  const origin = useQuery("cause", isAsked ? [index] : undefined);
  return (
    <>
      {problem.caught && <p class="muted">{t(problem.caught)}</p>}
      {origin && <OriginChain origin={origin} />}
    </>
  );
}
