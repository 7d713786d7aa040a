variable "nodes" {
  type = list(string)
}

resource "terraform_data" "node" {
  count            = length(var.nodes)
  triggers_replace = var.nodes[count.index]
}
