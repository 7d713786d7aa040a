// Configurations over one list, for the tests of the picture.

const over = (blocks, type = "list(string)") => `variable "nodes" {\n  type = ${type}\n}\n\n${blocks}`;

export const data = (name, ...lines) => `resource "terraform_data" "${name}" {\n  ${lines.join("\n  ")}\n}\n\n`;
export const counted = (name, ...lines) => data(name, "count = length(var.nodes)", ...lines);
export const ITEM = "var.nodes[count.index]";
export const NODE = counted("node", `triggers_replace = ${ITEM}`);
export const TREES = ["alder", "birch", "cedar"];

/** `blocks` is the text of main.tf after the variable; `files` may add modules, and `type` retype the variable. */
export function project(blocks, nodes, { type, files = {} } = {}) {
  const all = { "main.tf": over(blocks, type), "terraform.tfvars": `nodes = ${JSON.stringify(nodes)}\n`, ...files };
  return { files: new Map(Object.entries(all)), options: { env: [], args: [] } };
}

export const DEPENDENTS =
  NODE +
  data("disk", "count = length(terraform_data.node)", "triggers_replace = terraform_data.node[count.index].id") +
  "locals {\n  ids = terraform_data.node[*].id\n}\n\n" +
  data("balancer", "input = local.ids");

export const RULES = `resource "scaleway_instance_security_group" "web" {
  dynamic "inbound_rule" {
    for_each = var.nodes
    content {
      action   = "accept"
      ip_range = inbound_rule.value
    }
  }
}
`;
