import { useState } from "preact/hooks";
import { useMessages, usePlayground } from "../hooks";
import { messages } from "../messages";
import { Button } from "../ui/Button";

/** Lets the pane that it is in fill the window. The style sheet hides the other panes while it is pressed. */
export function FillButton({ pane }: { pane: "config" | "output" }) {
  const t = useMessages(messages);
  const [isFilled, setFilled] = useState(false);
  if (usePlayground().settings.value.layout !== "page") return null;
  return (
    <Button
      class="fill"
      variant="quiet"
      small
      icon="expand"
      label={t(`fill.${pane}`)}
      aria-pressed={isFilled}
      onClick={() => setFilled(!isFilled)}
    />
  );
}
