// For each lesson, a correct answer that is not its solution, and answers that only look right.
// Each is a list of changes to the solution: [path, from, to].

const main = (from, to) => ["main.tf", from, to];
const ALL = /[^]*/;
const RESOURCE = /resource "[^]*?\n}\n/;
const override = (text) => ["override.tf", "", text];

export const ANSWERS = {
  "count-trap": {
    right: [main("length(var.nodes)", "length(compact(var.nodes))")],
    cheats: [
      [main(RESOURCE, "")],
      [["terraform.tfvars", ALL, 'nodes = ["alder", "aspen", "birch", "cedar", "dogwood"]']],
      [main("var.nodes[", '["alder", "birch", "cedar", "dogwood", "aspen"][')],
    ],
  },
  "for-each": {
    right: [main("set(string)", "list(string)"), main("= var.queues", "= { for name in var.queues : name => name }")],
    cheats: [[main("= var.queues", '= toset(["billing", "email", "search"])')], [main("each.key", '"billing"')]],
  },
  "list-refused": {
    right: [main(/\{ for .*\}/, "zipmap(var.users[*].name, var.users)")],
    cheats: [[main(/\{ for .*\}/, '{ ines = { role = "admin" }, kenji = { role = "reader" } }')]],
  },
  "unknown-keys": {
    right: [
      main("= terraform_data.network\n", "= var.networks\n"),
      main("each.value.id", "terraform_data.network[each.key].id"),
    ],
    cheats: [[main("each.value.id", "each.key")], [main(/resource "terraform_data" "firewall"[^]*/, "")]],
  },
  "sensitive-keys": {
    right: [main(/nonsensitive.*/, "toset(keys(nonsensitive(var.tokens)))")],
    cheats: [
      [main("var.tokens[each.key]", "nonsensitive(var.tokens[each.key])")],
      [main("var.tokens[each.key]", "each.key")],
    ],
  },
  moved: {
    right: [main(/$/, 'moved {\n from = terraform_data.node[1]\n to = terraform_data.node["birch"]\n}\n')],
    cheats: [
      [main(/resource[^]*/, "")],
      [main("toset(var.nodes)", 'toset(["alder", "cedar"])')],
      [main("node[2]", "node[1]")],
    ],
  },
  "conditional-resource": {
    right: [main(/one\(.*/, "try(terraform_data.bastion[0].input, null)")],
    cheats: [[main(/one\(.*/, 'var.with_bastion ? "ssh.example.org" : null')], [main("? 1 : 0", "? 1 : 1")]],
  },
  "for-expressions": {
    right: [main("in var.people :", "in [for p in var.people : p if p.active] :"), main(" if person.active", "")],
    cheats: [
      [main(/\{\s+for [^}]*\}/, '{ data = ["ines", "lou"], web = ["kenji"] }')],
      [main(" if person.active", "")],
    ],
  },
  splats: {
    right: [main("values(terraform_data.disk)[*].input", "[for disk in terraform_data.disk : disk.input]")],
    cheats: [[main(/sum\(.*/, "570")], [main(/sum\(.*/, "tostring(sum(values(var.disks)))")]],
  },
  setproduct: {
    right: [main(/zipmap.*/, '{ for pair in local.pairs : "${pair[0]}-${pair[1]}" => pair }')],
    cheats: [[main("each.value[1]", 'split("-", each.key)[1]')]],
  },
  flatten: {
    right: [main("flatten(local.seats)", "concat(local.seats...)")],
    cheats: [[main("in var.teams", 'in { data = ["ines", "lou"], web = ["ines"] }')]],
  },
  "dynamic-blocks": {
    right: [main("list(number)", "set(number)"), main(/ingress\.value/g, "ingress.key")],
    cheats: [[main("= var.ports", "= [443, 8080]")]],
  },
  templates: {
    right: [["hosts.tftpl", /%[^]*/, '${join("", formatlist("%s %s\\n", values(hosts), keys(hosts)))}']],
    cheats: [[["hosts.tftpl", ALL, "# hosts\n10.0.0.5 db\n10.0.0.9 web\n"]]],
  },
  "locals-merge": {
    right: [main(/merge.*/, "{ project = var.project, stage = local.stage }")],
    cheats: [[main(/merge.*/, '{ project = "atlas", stage = "dev" }')]],
  },
  "conditional-types": {
    right: [main("var.busy ? var.peak : 1", 'tonumber(var.busy ? var.peak : "1")')],
    cheats: [[main("var.busy ? var.peak : 1", "6")], [main("local.replicas == var.peak", "true")]],
  },
  "unknown-values": {
    right: [main("terraform_data.server.input", "var.name")],
    cheats: [[main("terraform_data.server.input", '"maple"')], [main("terraform_data.server.id", '"id"')]],
  },
  "sensitivity-spreads": {
    right: [main("value = local.endpoint", 'value = format("%s/shop", var.host)')],
    cheats: [
      [main("value = local.endpoint", 'value = nonsensitive(split("@", local.url)[1])')],
      [main("value = local.endpoint", "value = local.endpoint\n sensitive = true")],
    ],
  },
  "optional-attributes": {
    right: [["service/main.tf", "optional(string)", "optional(string, null)"]],
    cheats: [
      [["service/main.tf", "name  = string", "name = optional(string)"]],
      [["service/main.tf", "value = var.settings", 'value = { name = "shop", port = 8080, owner = null }']],
    ],
  },
  nullable: {
    right: [
      ["backup/main.tf", "nullable = false", ""],
      ["backup/main.tf", "= var.days", "= coalesce(var.days, 30)"],
    ],
    cheats: [
      [["backup/main.tf", "= var.days", "= 30"]],
      // The caller is read-only, so a change to it counts for nothing.
      [["backup/main.tf", "nullable = false", ""], main("default = null", "default = 30\n nullable = false")],
    ],
  },
  validation: {
    right: [main("terraform_data.reservation.input", "var.port")],
    cheats: [[main("terraform_data.reservation.input", "8080")], [main(/module[^]*/, "")]],
  },
  "guarded-outputs": {
    right: [["database/main.tf", "= var.tls", "= var.tls == true"]],
    cheats: [
      [main("module.database.login", '"app:quince-19-harbour"')],
      [main("module.database.login\n  sensitive = true", "nonsensitive(module.database.login)")],
    ],
  },
  "six-ranks": {
    right: [["terraform.tfvars", ALL, ""]],
    cheats: [[["team.auto.tfvars", ALL, 'size = "small"']], [override('output "size" { value = "small" }')]],
  },
  "order-of-values": {
    right: [
      ["90-site.auto.tfvars", ALL, ""],
      ["site.auto.tfvars", "", 'region = "tokyo"'],
    ],
    cheats: [[override('output "deployment" { value = "5 in tokyo" }')]],
  },
  "misspelt-values": {
    right: [["prod.tfvars", "3", "1 + 2"]],
    cheats: [[["prod.tfvars", ALL, ""], override('variable "replicas" { default = 3 }')]],
  },
  "secrets-in-state": {
    right: [main("  sensitive = true\n", "")],
    cheats: [[main("  ephemeral = true\n", "")], [main(RESOURCE, "")], [main(/ {2}lifecycle[^]*\n {2}}/, "")]],
  },
  "one-state": {
    right: [main("prevent_destroy = true", "prevent_destroy = true\n create_before_destroy = true")],
    cheats: [[main("${var.environment}", "prod")], [main("prevent_destroy = true", "ignore_changes = all")]],
  },
};
