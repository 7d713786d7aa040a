import type { ButtonHTMLAttributes, TargetedMouseEvent } from "preact";
import { Icon, type IconName } from "./Icon";

interface Properties extends Omit<ButtonHTMLAttributes, "class" | "disabled" | "icon"> {
  readonly variant?: "primary" | "plain" | "quiet";
  readonly small?: boolean;
  readonly icon?: IconName;
  /** The accessible name and the tooltip, for a button that shows only an icon. */
  readonly label?: string;
  /** A disabled button keeps the focus, so that pressing it last never drops a keyboard user. */
  readonly disabled?: boolean;
  readonly class?: string;
}

export function Button({ variant = "plain", small, icon, label, disabled, children, onClick, ...rest }: Properties) {
  const classes = ["button", variant, small && "small", !children && "icon-only", rest.class];
  const click = (event: TargetedMouseEvent<HTMLButtonElement>) =>
    disabled ? event.preventDefault() : onClick?.(event);
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      aria-disabled={disabled || undefined}
      {...rest}
      class={classes.filter(Boolean).join(" ")}
      onClick={click}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
