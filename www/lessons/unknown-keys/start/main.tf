variable "networks" {
  type = set(string)
}

resource "terraform_data" "network" {
  for_each = var.networks
}

resource "terraform_data" "firewall" {
  for_each = toset([
    for net in terraform_data.network : net.id
  ])
  input = each.value
}
