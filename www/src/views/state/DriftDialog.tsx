import type { Message, StateEdit } from "#engine";
import { useId, useState } from "preact/hooks";
import { Button, Dialog, Prose, useMessages, usePlayground, useQuery } from "..";
import { Field, Refusal } from "./fields";
import { messages } from "./messages";
import { editState } from "./Workspaces";

/** Does to an object what a colleague might do in the cloud's console. */
export function DriftDialog({ onClose }: { onClose: () => void }) {
  const t = useMessages(messages);
  const playground = usePlayground();
  const list = useId();
  const [chosen, setChosen] = useState("");
  const [name, setName] = useState("");
  const [typed, setTyped] = useState<string>();
  const [refusal, setRefusal] = useState<Message>();
  const cloud = useQuery("cloud", [chosen]);
  if (!cloud) return null;
  const address = chosen || cloud.addresses[0];
  const value = typed ?? cloud.arguments.find(([each]) => each === name)?.[1] ?? "";

  const send = async (edit: StateEdit) => {
    const refusal = await editState(playground, edit);
    if (refusal) return setRefusal(refusal);
    onClose();
    playground.store.showTab("plan");
  };

  return (
    <Dialog title={t("drift")} onClose={onClose}>
      {address === undefined ? (
        <p>
          <Prose text={t("drift.none")} />
        </p>
      ) : (
        <form
          class="state-form"
          onSubmit={(event) => {
            event.preventDefault();
            void send({ kind: "change", address, name: name.trim(), value });
          }}
        >
          <p class="muted">
            <Prose text={t("drift.about")} />
          </p>
          <label>
            {t("drift.object")}
            <select class="field mono" value={address} onChange={(event) => setChosen(event.currentTarget.value)}>
              {cloud.addresses.map((each) => (
                <option value={each}>{each}</option>
              ))}
            </select>
          </label>
          <Field
            label={t("drift.argument")}
            required
            list={list}
            placeholder="tags.Owner"
            value={name}
            onInput={setName}
          />
          <datalist id={list}>
            {cloud.arguments.map(([each]) => (
              <option value={each} />
            ))}
          </datalist>
          <Field label={t("drift.value")} value={value} onInput={setTyped} />
          <Refusal message={refusal} />
          <div class="row">
            <Button icon="trash" onClick={() => void send({ kind: "delete", address })}>
              {t("drift.delete")}
            </Button>
            <Button type="submit" variant="primary">
              {t("drift.change")}
            </Button>
          </div>
        </form>
      )}
    </Dialog>
  );
}
