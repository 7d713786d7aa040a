import type { ItemField, ListItem, ListRow } from "#engine";
import type { TargetedKeyboardEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useMessages } from "../hooks";
import { messages } from "../messages";
import { Button } from "../ui/Button";
import type { Change } from "./edit";

/** What the bar under a row is for: one item, a new item before one, or a new item at either end. */
export type Form = { readonly kind: "item" | "insert"; readonly item: ListItem } | { readonly kind: "add" };

/** The form with its item where that is now, or nothing if the item is gone. */
export function followed(form: Form | undefined, items: readonly ListItem[]): Form | undefined {
  if (!form || form.kind === "add") return form;
  const item = items.find(({ id }) => id === form.item.id);
  return item && { ...form, item };
}

interface Properties {
  readonly row: ListRow;
  readonly form: Form;
  readonly edit: (change: Omit<Change, "list">, focusAfter?: string) => Promise<boolean>;
  readonly onForm: (form: Form | undefined) => void;
  readonly onClose: () => void;
}

export function ItemForm({ row, form, edit, onForm, onClose }: Properties) {
  const t = useMessages(messages);
  const element = useRef<HTMLFormElement>(null);
  const fields = form.kind === "item" ? form.item.fields : row.newFields;
  const inputs = () => [...(element.current?.querySelectorAll("input") ?? [])];

  useLayoutEffect(() => {
    inputs().forEach((input, at) => (input.value = fields[at]?.text ?? ""));
    inputs()[0]?.focus();
    inputs()[0]?.select();
  }, [form.kind, form.kind === "item" && form.item.id]);

  const finish = async (change: Omit<Change, "list">, at: number) => {
    const filled = fields.map((field, at) => ({ ...field, text: inputs()[at]?.value ?? "" }));
    if (!element.current?.reportValidity()) return;
    if (await edit({ ...change, fields: filled }, `item-${at}`)) onForm(undefined);
  };
  const submit = (event: Event) => {
    event.preventDefault();
    if (form.kind === "add") void finish({ kind: "insert" }, row.total);
    else void finish({ kind: form.kind === "item" ? "change" : "insert", id: form.item.id }, form.item.at);
  };
  const move = ({ id }: ListItem, by: number) => void edit({ kind: "move", id, by });
  const onKeyDown = (event: TargetedKeyboardEvent<HTMLElement>) =>
    event.key === "Escape" && !event.isComposing && onClose();
  const nameOf = ({ list, name }: ItemField) => [row.together.length > 0 && list, name].filter(Boolean).join(".");
  const isPlain = fields.every((field) => nameOf(field) === "");
  const submitText = {
    item: isPlain ? "lists.rename" : "lists.change",
    insert: "lists.insert",
    add: "lists.last",
  } as const;

  return (
    <form ref={element} class="item-form row" onSubmit={submit} onKeyDown={onKeyDown}>
      {fields.map((field, at) => (
        <label key={nameOf(field)}>
          {!isPlain && <code>{nameOf(field)}</code>}
          <input
            class="field mono"
            aria-label={isPlain ? t(form.kind === "item" ? "lists.name" : "lists.newName") : undefined}
            required={at === 0}
            autocapitalize="off"
            autocomplete="off"
            spellcheck={false}
          />
        </label>
      ))}
      {form.kind === "add" && (
        <Button onClick={() => void finish({ kind: "insertFirst" }, 0)}>{t("lists.first")}</Button>
      )}
      <Button type="submit">{t(submitText[form.kind])}</Button>
      {form.kind === "item" && (
        <>
          <Button
            icon="left"
            label={t("lists.earlier")}
            disabled={form.item.at === 0}
            onClick={() => move(form.item, -1)}
          />
          <Button
            icon="right"
            label={t("lists.later")}
            disabled={form.item.at >= row.total - 1}
            onClick={() => move(form.item, 1)}
          />
          <Button onClick={() => onForm({ kind: "insert", item: form.item })}>{t("lists.before")}</Button>
        </>
      )}
      <Button variant="quiet" icon="close" label={t("close")} onClick={onClose} />
    </form>
  );
}
