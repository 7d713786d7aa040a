variable "networks" {
  type = set(string)
}

resource "terraform_data" "network" {
  for_each = var.networks
}

resource "terraform_data" "firewall" {
  for_each = terraform_data.network
  input    = each.value.id
}
