import type { ListVariable } from "#engine";
import type { TargetedKeyboardEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useMessages } from "../hooks";
import { messages } from "../messages";
import { Button } from "../ui/Button";
import type { Change } from "./edit";

/** What the bar under a row is for: one item, a new item before one, or a new item at either end. */
export type Form = { readonly kind: "item" | "insert"; readonly at: number } | { readonly kind: "add" };

interface Properties {
  readonly variable: ListVariable;
  readonly form: Form;
  readonly edit: (change: Omit<Change, "variable">, focusAfter?: string) => Promise<boolean>;
  readonly onForm: (form: Form | undefined) => void;
  readonly onClose: () => void;
}

export function ItemForm({ variable: { items, total }, form, edit, onForm, onClose }: Properties) {
  const t = useMessages(messages);
  const input = useRef<HTMLInputElement>(null);
  const item = form.kind === "item" ? items.find(({ at }) => at === form.at) : undefined;
  // While an item moves, the form is ahead of the row for a moment, and the focus stays on the arrow.
  const moved = useRef<{ form: Form; label: string } | undefined>(undefined);
  const label = moved.current?.form === form ? moved.current.label : item?.label;

  useLayoutEffect(() => {
    if (!input.current || moved.current?.form === form) return;
    input.current.value = label ?? "";
    input.current.focus();
    input.current.select();
  }, [form]);

  const finish = async (change: Omit<Change, "variable">) => {
    if (input.current?.reportValidity() && (await edit(change, `item-${change.at}`))) onForm(undefined);
  };
  const insert = (at: number) => void finish({ kind: "insert", at, label: input.current?.value ?? "" });
  const submit = (event: Event) => {
    event.preventDefault();
    if (form.kind !== "item") return insert(form.kind === "add" ? total : form.at);
    void finish({ kind: "rename", at: form.at, label: label ?? "", name: input.current?.value ?? "" });
  };
  const move = (at: number, to: number) => {
    moved.current = { form: { kind: "item", at: to }, label: label ?? "" };
    onForm(moved.current.form);
    void edit({ kind: "move", at, label: label ?? "", to });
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
            disabled={form.at === 0}
            onClick={() => move(form.at, form.at - 1)}
          />
          <Button
            icon="right"
            label={t("lists.later")}
            disabled={form.at >= total - 1}
            onClick={() => move(form.at, form.at + 1)}
          />
          <Button onClick={() => onForm({ kind: "insert", at: form.at })}>{t("lists.before")}</Button>
        </>
      )}
      <Button variant="quiet" icon="close" label={t("close")} onClick={onClose} />
    </form>
  );
}
