variable "nodes" {
  type = list(string)
}

resource "terraform_data" "node" {
  for_each         = toset(var.nodes)
  triggers_replace = each.key
}

moved {
  from = terraform_data.node[0]
  to   = terraform_data.node["alder"]
}

moved {
  from = terraform_data.node[2]
  to   = terraform_data.node["cedar"]
}
