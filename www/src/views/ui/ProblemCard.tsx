import type { Problem } from "#engine";
import type { ComponentChildren } from "preact";
import { Icon } from "./Icon";
import { Prose } from "./Prose";
import { SourceLink } from "./SourceLink";

/** An error or a warning. Its title and its values are Terraform's own, and so stay in English. */
export function ProblemCard({ problem, children }: { problem: Problem; children?: ComponentChildren }) {
  const { severity, summary, location, address, values, detail } = problem;
  return (
    <div class={`problem ${severity}`}>
      <div class="problem-head">
        <Icon name={severity} />
        <strong lang="en">
          {severity === "error" ? "Error" : "Warning"}: {summary}
        </strong>
        {location && <SourceLink location={location} />}
      </div>
      {(address !== undefined || values.length > 0) && (
        <pre class="problem-values" lang="en">
          {[...(address === undefined ? [] : [`with ${address}`]), ...values].join("\n")}
        </pre>
      )}
      <p>
        <Prose text={detail} />
      </p>
      {children}
    </div>
  );
}
