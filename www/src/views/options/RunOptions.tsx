import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button, Prose, useMessages, usePlayground, useStyles } from "..";
import { pathsOn, type RunOptions, type VariableOption } from "../../model";
import { messages } from "./messages";
import css from "./options.css?inline";

const TEXT_FIELD = { class: "field mono", autocapitalize: "off", autocomplete: "off", spellcheck: false } as const;

export function RunOptionsForm() {
  useStyles(css);
  const t = useMessages(messages);
  const playground = usePlayground();
  const { store } = playground;
  const { env, args } = store.options.value;
  const valuesFiles = pathsOn("values", store.files.value).filter((path) => !playground.isHidden(path));
  const suggestions = useId();

  // Rows come, go and move under the focus, so each change names the control that should have it next.
  const form = useRef<HTMLDivElement>(null);
  const nextFocus = useRef<string | undefined>(undefined);
  useLayoutEffect(() => {
    if (nextFocus.current) form.current?.querySelector<HTMLElement>(`[data-control="${nextFocus.current}"]`)?.focus();
    nextFocus.current = undefined;
  });
  const write = (parts: Partial<RunOptions>, merge?: string) =>
    store.change((scenario) => ({ ...scenario, options: { ...scenario.options, ...parts } }), merge);
  const arrange = (parts: Partial<RunOptions>, focus: string) => {
    nextFocus.current = focus;
    write(parts);
  };
  const move = (option: VariableOption, from: number, to: number, control: string) =>
    arrange({ args: args.toSpliced(from, 1).toSpliced(to, 0, option) }, `${control}-${to}`);
  const addOption = (flag: VariableOption["flag"]) => {
    const unused = playground.result.peek()?.valuesFiles.find(({ loading }) => loading === "unused")?.path;
    arrange({ args: [...args, { flag, value: flag === "var" ? "" : (unused ?? "") }] }, `option-${args.length}`);
  };

  return (
    <div ref={form} class="pane-body options scroll">
      <fieldset>
        <legend>{t("args")}</legend>
        <p class="muted">{t("argsHint")}</p>
        {args.map((option, at) => {
          const names = { position: at + 1, flag: `-${option.flag}` };
          return (
            <div class="option">
              <code>{names.flag}</code>
              <input
                {...TEXT_FIELD}
                data-control={`option-${at}`}
                aria-label={t("value", names)}
                placeholder={option.flag === "var" ? "name=value" : "prod.tfvars"}
                list={option.flag === "var-file" ? suggestions : undefined}
                value={option.value}
                onInput={({ currentTarget: { value } }) =>
                  write({ args: args.with(at, { ...option, value }) }, `option ${at}`)
                }
              />
              <Button
                variant="quiet"
                small
                icon="up"
                data-control={`up-${at}`}
                label={t("up", names)}
                disabled={at === 0}
                onClick={() => move(option, at, at - 1, "up")}
              />
              <Button
                variant="quiet"
                small
                icon="down"
                data-control={`down-${at}`}
                label={t("down", names)}
                disabled={at === args.length - 1}
                onClick={() => move(option, at, at + 1, "down")}
              />
              <Button
                variant="quiet"
                small
                icon="close"
                label={t("remove", names)}
                onClick={() => arrange({ args: args.toSpliced(at, 1) }, "add-var")}
              />
            </div>
          );
        })}
        <div class="row">
          {(["var", "var-file"] as const).map((flag) => (
            <Button small icon="add" data-control={`add-${flag}`} onClick={() => addOption(flag)}>
              {t("add", { flag: `-${flag}` })}
            </Button>
          ))}
        </div>
        <datalist id={suggestions}>
          {valuesFiles.map((path) => (
            <option value={path} />
          ))}
        </datalist>
      </fieldset>
      <fieldset>
        <legend>{t("env")}</legend>
        <p class="muted">
          <Prose text={t("envHint")} />
        </p>
        {env.map((variable, at) => {
          const position = { position: at + 1 };
          const field = (part: "name" | "value") => (
            <input
              {...TEXT_FIELD}
              data-control={`${part}-${at}`}
              aria-label={t(part === "name" ? "envName" : "envValue", position)}
              value={variable[part]}
              onInput={({ currentTarget: { value } }) =>
                write({ env: env.with(at, { ...variable, [part]: value }) }, `${part} ${at}`)
              }
            />
          );
          return (
            <div class="option">
              {field("name")}={field("value")}
              <Button
                variant="quiet"
                small
                icon="close"
                label={t("removeEnv", position)}
                onClick={() => arrange({ env: env.toSpliced(at, 1) }, "add-env")}
              />
            </div>
          );
        })}
        <div class="row">
          <Button
            small
            icon="add"
            data-control="add-env"
            onClick={() => arrange({ env: [...env, { name: "TF_VAR_", value: "" }] }, `name-${env.length}`)}
          >
            {t("addEnv")}
          </Button>
        </div>
      </fieldset>
    </div>
  );
}
