variable "nodes" {
  type = list(string)
}

resource "terraform_data" "node" {
  for_each         = toset(var.nodes)
  triggers_replace = each.key
}
