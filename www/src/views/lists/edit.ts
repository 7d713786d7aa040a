import type { ListChange, ListEdited } from "#engine";
import { withFileOpen, type Scenario } from "../../model";
import { messages } from "../messages";
import type { Playground } from "../playground";

export type Change = Omit<ListChange, "mayApply">;

/** The files that list edits left behind. One edit after another must add up, with no apply in between. */
const edited = new WeakSet<Scenario["files"]>();

/** Makes the edit, as one step of Undo, and says whether it could. */
export async function editList(playground: Playground, change: Change): Promise<boolean> {
  const { engine, store, study } = playground;
  const mayApply = () => !study.peek() && !edited.has(store.files.peek());
  const write = (scenario: Scenario, { project, baseline, path }: ListEdited): Scenario => {
    if (!project) return scenario;
    edited.add(project.files);
    const next = { ...scenario, ...project, applied: baseline ?? scenario.applied };
    return path === undefined ? next : withFileOpen(next, path);
  };
  const answer = await engine.edit("editList", () => [{ ...change, mayApply: mayApply() }] as const, write);
  const t = messages.in(playground.language.peek());
  if (answer?.baseline) playground.notify({ kind: "info", text: t("lists.appliedFirst") });
  if (answer?.problem) playground.notify({ kind: "warning", text: answer.problem });
  return answer?.project !== undefined;
}
