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
  "first-resource": {
    right: [main('"goodbye" {', '"other" {')],
    cheats: [[main('"Goodbye"', '"Hello"')], [main("goodbye.txt", "hello.txt")]],
  },
  "plan-and-apply": {
    right: [main('"Thanks"', '"Merci"')],
    cheats: [[main(RESOURCE, "")], [main('"Hello"', '"Hi"')]],
  },
  "the-state": {
    right: [
      main(/\.pet\./, ".mascot."),
      main('"pet"', '"mascot"'),
      main(/$/, "moved {\n from = random_pet.pet\n to = random_pet.mascot\n}\n"),
    ],
    cheats: [[main("length = 2", "length = 3")]],
  },
  "update-or-replace": {
    right: [main('"shop"', 'lower("SHOP")')],
    cheats: [[main('"shop"', '"test"')], [main('"server"', '"shop"')]],
  },
  references: {
    right: [main(/"The.*/, "random_pet.server.id")],
    cheats: [[main("${random_pet.server.id}", "random_pet.server.id")]],
  },
  "variables-and-outputs": {
    right: [main("local_file.greeting.filename", 'format("%s.txt", var.name)')],
    cheats: [[main("local_file.greeting.filename", '"oak.txt"')], [main('"${var.name}.txt"', '"oak.txt"')]],
  },
  destroy: {
    right: [main('"shop"', 'trimspace(" shop")')],
    cheats: [[main('"site"', '"shop"')]],
  },
  import: {
    right: [main(/id = .*/, 'id = lower("6F1C2A9E-4B7D-4E58-9A03-D25C8E71B6F4")')],
    cheats: [[main(/import[^}]*\}/, ""), main("random_uuid.tenant.result", '"6f1c2a9e-4b7d-4e58-9a03-d25c8e71b6f4"')]],
  },
  workspaces: {
    right: [main(/count = .*/, "count = lookup({ prod = 3 }, terraform.workspace, 1)")],
    cheats: [[main("${terraform.workspace}", "staging")], [main("? 3", "? 1")]],
  },
  drift: {
    right: [main("workers = 8", "workers = ${4 * 2}")],
    cheats: [[main("info", "debug")]],
  },
  lifecycle: {
    right: [main("[triggers_replace]", "all")],
    cheats: [[main("= var.image", '= "debian-12"')], [main("prevent_destroy = true", "ignore_changes = all")]],
  },
  provisioners: {
    right: [main("= var.release", "= tostring(var.release)")],
    cheats: [[main("= var.release", '= "v2"')], [main("triggers_replace", "input")]],
  },
  "ephemeral-resources": {
    right: [main("24", "32")],
    cheats: [[main('ephemeral "', 'resource "'), main("= ephemeral.", "= ")]],
  },
  tests: {
    right: [main('var.name != ""', "length(var.name) > 0")],
    cheats: [
      [main(/"shop-.*/, 'var.name == "logs" ? "shop-logs" : "shop-old-photos"')],
      [main('var.name != ""', 'var.name != "x"')],
    ],
  },
  "incident-zone": {
    right: [main("local.numbers[each.key]", 'index(["a", "b", "c"], substr(each.key, -1, 1))')],
    cheats: [
      [main("local.numbers[each.key]", "index(var.zones, each.key)")],
      [main("toset(var.zones)", 'toset(["eu-west-3b", "eu-west-3c"])')],
    ],
  },
  "incident-module": {
    right: [main('"refund"', 'trimsuffix("refunds", "s")')],
    cheats: [[main('"refund"', '"refunds"')], [main(/moved[^}]*\}/, "")]],
  },
  "incident-handover": {
    right: [main("= 30", "= 15 * 2")],
    cheats: [[main("= false", "= true")], [main(RESOURCE, "")]],
  },
};
