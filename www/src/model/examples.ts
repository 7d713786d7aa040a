import { createScenario, freshlyApplied, type Scenario } from "./scenario";

export type ExampleName = "count" | "for_each";

const REPETITION: Record<ExampleName, string> = {
  count: `  count = length(var.nodes)

  # A new name means a new object, as for most servers.
  triggers_replace = var.nodes[count.index]`,
  for_each: `  for_each = toset(var.nodes)

  # A new name means a new object, as for most servers.
  triggers_replace = each.key`,
};

/** The applied example that the page opens on, or its twin. */
export function example(name: ExampleName): Scenario {
  const config = `variable "nodes" {
  type = list(string)
}

resource "terraform_data" "node" {
${REPETITION[name]}
}
`;
  const files = new Map([
    ["main.tf", config],
    ["terraform.tfvars", `nodes = ["alder", "birch", "cedar"]\n`],
  ]);
  return freshlyApplied(createScenario({ files }));
}
