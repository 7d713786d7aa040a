import type { Message, StateEdit, Workspaces } from "#engine";
import { useId, useState } from "preact/hooks";
import { Button, Dialog, Prose, useMessages, usePlayground, type Playground } from "..";
import { Field, Refusal } from "./fields";
import { messages } from "./messages";

/** Makes the edit as one step of Undo, or gives the reason why it can't be made. */
export async function editState(playground: Playground, edit: StateEdit): Promise<Message | undefined> {
  const answer = await playground.engine.edit("editState", [edit], (scenario, { baseline }) =>
    baseline ? { ...scenario, applied: baseline } : scenario,
  );
  return answer?.refusal;
}

export function WorkspaceSwitch({ workspaces: { names, current, isForced } }: { workspaces: Workspaces }) {
  const t = useMessages(messages);
  const playground = usePlayground();
  const id = useId();
  const [isAdding, setAdding] = useState(false);
  return (
    <span class="state-workspace">
      <label for={id} class="muted">
        {t("workspace")}
      </label>
      <select
        id={id}
        class="field mono"
        value={current}
        disabled={isForced}
        title={isForced ? t("workspace.forced") : undefined}
        onChange={(event) => void editState(playground, { kind: "select", name: event.currentTarget.value })}
      >
        {names.map((name) => (
          <option value={name}>{name}</option>
        ))}
      </select>
      {!isForced && (
        <Button small variant="quiet" icon="add" label={t("workspace.new")} onClick={() => setAdding(true)} />
      )}
      {isAdding && <NewWorkspace onClose={() => setAdding(false)} />}
    </span>
  );
}

function NewWorkspace({ onClose }: { onClose: () => void }) {
  const t = useMessages(messages);
  const playground = usePlayground();
  const [name, setName] = useState("");
  const [refusal, setRefusal] = useState<Message>();
  const create = async (event: Event) => {
    event.preventDefault();
    const refusal = await editState(playground, { kind: "select", name: name.trim() });
    if (refusal) setRefusal(refusal);
    else onClose();
  };
  return (
    <Dialog title={t("workspace.new")} onClose={onClose}>
      <form class="state-form" onSubmit={(event) => void create(event)}>
        <p class="muted">
          <Prose text={t("workspace.about")} />
        </p>
        <Field label={t("workspace.name")} autofocus required placeholder="staging" value={name} onInput={setName} />
        <Refusal message={refusal} />
        <div class="row">
          <Button type="submit" variant="primary">
            {t("workspace.create")}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
