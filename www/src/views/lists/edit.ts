import type { ListChange, ListEdited } from "#engine";
import { withFileOpen, type Scenario } from "../../model";
import { messages } from "../messages";
import type { Playground } from "../playground";

export type Change = Omit<ListChange, "mayApply">;

/** A lesson has a state of its own, and an imported state is never applied over by a click. */
export function mayApply({ study, store }: Playground): boolean {
  return !study.peek() && !store.scenario.peek().ownState;
}

/** Makes the edit, as one step of Undo, and says whether it could. */
export async function editList(playground: Playground, change: Change): Promise<boolean> {
  const write = (scenario: Scenario, { project, baseline, path }: ListEdited): Scenario => {
    if (!project) return scenario;
    const next = { ...scenario, ...project, applied: baseline ?? scenario.applied };
    return path === undefined ? next : withFileOpen(next, path);
  };
  const request = () => [{ ...change, mayApply: mayApply(playground) }] as const;
  const answer = await playground.engine.edit("editList", request, write);
  const t = messages.in(playground.language.peek());
  if (answer?.baseline) playground.notify({ kind: "info", text: t("lists.appliedFirst") });
  if (answer?.problem) playground.notify({ kind: "warning", text: answer.problem });
  return answer?.project !== undefined;
}
