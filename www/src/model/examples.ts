import { textOf } from "./content";
import { createScenario, freshlyApplied, type Project, type Scenario } from "./scenario";

export const EXAMPLES = ["count", "for_each"] as const;
export type ExampleName = (typeof EXAMPLES)[number];

const REPETITION: Record<ExampleName, string> = {
  count: `  count = length(var.nodes)

  # A new name means a new object, as for most servers.
  triggers_replace = var.nodes[count.index]`,
  for_each: `  for_each = toset(var.nodes)

  # A new name means a new object, as for most servers.
  triggers_replace = each.key`,
};

function configOf(name: ExampleName): string {
  return `variable "nodes" {
  type = list(string)
}

resource "terraform_data" "node" {
${REPETITION[name]}
}
`;
}

/** The applied example that the page opens on, or its twin. */
export function example(name: ExampleName): Scenario {
  const files = new Map([
    ["main.tf", configOf(name)],
    ["terraform.tfvars", `nodes = ["alder", "birch", "cedar"]\n`],
  ]);
  return freshlyApplied(createScenario({ files }));
}

/** Which example this is, as long as its configuration is untouched. */
export function exampleOf({ files, applied }: Scenario): ExampleName | undefined {
  const config = files.get("main.tf");
  return config === applied?.files.get("main.tf") ? EXAMPLES.find((name) => configOf(name) === config) : undefined;
}

/** Whether what is applied is an example, which the user never applied to a project of their own. */
export function hasExampleState({ applied }: Scenario): boolean {
  return EXAMPLES.some((name) => configOf(name) === applied?.files.get("main.tf"));
}

/** With nothing applied, and without the example's list unless the values file holds more than that. */
export function withoutExample(scenario: Scenario): Scenario {
  const isOnlyTheList = /^nodes = \[.*\]\s*$/.test(textOf(scenario.files.get("terraform.tfvars")));
  const files = isOnlyTheList ? new Map(scenario.files).set("terraform.tfvars", "") : scenario.files;
  return { ...scenario, files, applied: null };
}

/** The same list and the same pending edit, as if the other example had been applied. */
export function withExample(scenario: Scenario, name: ExampleName): Scenario {
  const swapped = ({ files, options }: Project) => ({ files: new Map(files).set("main.tf", configOf(name)), options });
  return { ...scenario, ...swapped(scenario), applied: swapped(scenario.applied ?? scenario) };
}
