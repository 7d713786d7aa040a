import type { Message } from "#engine";
import { Prose } from "..";

interface Properties {
  readonly label: string;
  readonly value: string;
  readonly onInput: (value: string) => void;
  readonly required?: boolean;
  readonly placeholder?: string;
  readonly list?: string;
  readonly autofocus?: boolean;
}

export function Field({ label, value, onInput, required, placeholder, list, autofocus }: Properties) {
  return (
    <label>
      {label}
      <input
        value={value}
        required={required}
        placeholder={placeholder}
        list={list}
        autofocus={autofocus}
        class="field mono"
        autocapitalize="off"
        spellcheck={false}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
    </label>
  );
}

export function Refusal({ message }: { message: Message | undefined }) {
  if (!message) return null;
  return (
    <p role="alert">
      <Prose text={message} />
    </p>
  );
}
