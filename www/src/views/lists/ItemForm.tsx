import type { ListItem } from "#engine";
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
  const namesakes = items.filter(({ label }) => label === form.item.label);
  const item = namesakes.find(({ at }) => at === form.item.at) ?? namesakes[0];
  return item && { ...form, item };
}

interface Properties {
  readonly total: number;
  readonly form: Form;
  readonly edit: (change: Omit<Change, "variable">, focusAfter?: string) => Promise<boolean>;
  readonly onForm: (form: Form | undefined) => void;
  readonly onClose: () => void;
}

export function ItemForm({ total, form, edit, onForm, onClose }: Properties) {
  const t = useMessages(messages);
  const input = useRef<HTMLInputElement>(null);
  const name = form.kind === "item" ? form.item.label : "";

  useLayoutEffect(() => {
    if (!input.current) return;
    input.current.value = name;
    input.current.focus();
    input.current.select();
  }, [form.kind, name]);

  const finish = async (change: Omit<Change, "variable">) => {
    if (input.current?.reportValidity() && (await edit(change, `item-${change.at}`))) onForm(undefined);
  };
  const insert = (at: number) => void finish({ kind: "insert", at, label: input.current?.value ?? "" });
  const submit = (event: Event) => {
    event.preventDefault();
    if (form.kind === "item") void finish({ kind: "rename", ...form.item, name: input.current?.value ?? "" });
    else insert(form.kind === "add" ? total : form.item.at);
  };
  const move = (item: ListItem, by: number) => {
    onForm({ kind: "item", item: { ...item, at: item.at + by } });
    void edit({ kind: "move", ...item, by });
  };
  const onKeyDown = (event: TargetedKeyboardEvent<HTMLElement>) =>
    event.key === "Escape" && !event.isComposing && onClose();

  return (
    <form class="item-form row" onSubmit={submit} onKeyDown={onKeyDown}>
      <input
        ref={input}
        class="field mono"
        aria-label={t(form.kind === "item" ? "lists.name" : "lists.newName")}
        required
        autocapitalize="off"
        autocomplete="off"
        spellcheck={false}
      />
      {form.kind === "add" && <Button onClick={() => insert(0)}>{t("lists.first")}</Button>}
      <Button type="submit">
        {t(({ item: "lists.rename", insert: "lists.insert", add: "lists.last" } as const)[form.kind])}
      </Button>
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
            disabled={form.item.at >= total - 1}
            onClick={() => move(form.item, 1)}
          />
          <Button onClick={() => onForm({ kind: "insert", item: form.item })}>{t("lists.before")}</Button>
        </>
      )}
      <Button variant="quiet" icon="close" label={t("close")} onClick={onClose} />
    </form>
  );
}
