import type { ListItem, ListRow as Row } from "#engine";
import type { TargetedKeyboardEvent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Cost } from "../addresses/Cost";
import { CostLegend } from "../addresses/CostLegend";
import { useMessages, usePlayground } from "../hooks";
import { messages } from "../messages";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { useDrag } from "./drag";
import { editList, type Change } from "./edit";
import { followed, ItemForm, type Form } from "./ItemForm";

interface Properties {
  readonly row: Row;
  readonly stale: boolean;
  readonly pageSize: number;
  readonly onPage: (start: number) => void;
}

export function ListRow({ row, stale, pageSize, onPage }: Properties) {
  const t = useMessages(messages);
  const playground = usePlayground();
  const { name, together, paths, items, removed, start, total, sensitive } = row;
  const readOnly = playground.settings.value.readOnly === true || paths.some((path) => playground.isReadOnly(path));
  const disabled = stale || readOnly;
  const [opened, setForm] = useState<Form>();
  const form = followed(opened, items);
  const element = useRef<HTMLDivElement>(null);

  // An edit replaces the button that made it, so the focus is placed once the new items are shown.
  const nextFocus = useRef<string | undefined>(undefined);
  const focus = (control: string) => {
    const find = (control: string) => element.current?.querySelector<HTMLElement>(`[data-control="${control}"]`);
    (find(control) ?? find("add"))?.focus({ preventScroll: true });
  };
  useLayoutEffect(() => {
    const focused = playground.root.activeElement;
    if (nextFocus.current && (!focused || element.current?.contains(focused))) focus(nextFocus.current);
    nextFocus.current = undefined;
    if (!form) setForm(undefined);
  }, [row]);

  const edit = async (change: Omit<Change, "list">, focusAfter?: string) => {
    const done = !disabled && (await editList(playground, { ...change, list: name }));
    if (done) nextFocus.current = focusAfter;
    return done;
  };
  const move = (item: ListItem, to: number) => void edit({ kind: "move", id: item.id, by: to - item.at }, `item-${to}`);
  const drag = useDrag(playground.root, move);

  const onKeyDown = (event: TargetedKeyboardEvent<HTMLElement>, item: ListItem) => {
    const to = item.at + (event.altKey ? ({ ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? 0) : 0);
    if (to === item.at && event.key !== "Delete") return;
    event.preventDefault();
    if (event.key === "Delete") void edit({ kind: "remove", id: item.id }, `item-${item.at}`);
    else if (to >= 0 && to < total) move(item, to);
  };

  const ghosts = (at: number) =>
    removed
      .filter((item) => item.at === at)
      .map((item) => (
        <li key={`removed ${item.id}`} class="chip removed">
          <button
            type="button"
            aria-label={t("lists.restore", { item: item.label })}
            title={t("lists.restore", { item: item.label })}
            aria-disabled={disabled || undefined}
            onClick={() => void edit({ kind: "restore", id: item.id }, `item-${at}`)}
          >
            <del>{item.short}</del>
            <Icon name="undo" />
          </button>
        </li>
      ));

  const chip = (item: ListItem) => {
    const open = form?.kind === "item" && form.item.id === item.id;
    return (
      <li key={item.id} class="chip" data-at={item.at} data-drag={drag.stateOf(item.at)}>
        <button
          type="button"
          class="chip-name"
          data-control={`item-${item.at}`}
          aria-label={t("lists.edit", { item: item.label })}
          title={t("lists.edit", { item: item.label })}
          aria-expanded={open}
          aria-disabled={disabled || undefined}
          aria-keyshortcuts="Alt+ArrowLeft Alt+ArrowRight Delete"
          onClick={(click) => !drag.ended(click) && !disabled && setForm(open ? undefined : { kind: "item", item })}
          onKeyDown={(event) => onKeyDown(event, item)}
          {...(disabled ? {} : drag.handle(item))}
        >
          {item.short || '""'}
        </button>
        <Cost row={row} item={item} />
        {!readOnly && (
          <button
            type="button"
            class="chip-remove"
            data-control={`remove-${item.at}`}
            aria-label={t("lists.remove", { item: item.label })}
            title={t("lists.remove", { item: item.label })}
            aria-disabled={disabled || undefined}
            onClick={() => void edit({ kind: "remove", id: item.id }, `remove-${item.at}`)}
          >
            <Icon name="close" />
          </button>
        )}
      </li>
    );
  };

  const closeForm = () => {
    focus(form?.kind === "item" ? `item-${form.item.at}` : "add");
    setForm(undefined);
  };

  return (
    <div ref={element} class="list" role="group" aria-label={name}>
      <div class="list-name">
        <code>{name.split(/(?<=\.)/).map((part) => [part, <wbr />])}</code>
        {together.length > 0 && <small>{t("lists.together", { names: together.join(", ") })}</small>}
      </div>
      {sensitive ? (
        <span class="muted">{t("lists.sensitive")}</span>
      ) : (
        <ul class="chips">
          {[...items.flatMap((item) => [...ghosts(item.at), chip(item)]), ...ghosts(start + items.length)]}
          {!readOnly && (
            <li>
              <Button
                icon="add"
                data-control="add"
                label={t("lists.add", { name })}
                aria-expanded={form?.kind === "add"}
                disabled={stale}
                onClick={() => setForm(form?.kind === "add" ? undefined : { kind: "add" })}
              />
            </li>
          )}
        </ul>
      )}
      {form && !disabled && <ItemForm row={row} form={form} edit={edit} onForm={setForm} onClose={closeForm} />}
      {total > pageSize && (
        <div class="row muted">
          <Button
            small
            icon="left"
            label={t("lists.previous", { name })}
            disabled={start === 0}
            onClick={() => onPage(start - pageSize)}
          />
          {t("lists.range", { first: start + 1, last: start + items.length, total })}
          <Button
            small
            icon="right"
            label={t("lists.next", { name })}
            disabled={start + pageSize >= total}
            onClick={() => onPage(start + pageSize)}
          />
        </div>
      )}
      <CostLegend row={row} />
    </div>
  );
}
