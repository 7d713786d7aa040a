variable "apps" {
  type = list(string)
}

variable "regions" {
  type = list(string)
}

locals {
  pairs = [for app in var.apps : [app, var.regions[0]]]
  names = [for pair in local.pairs : join("-", pair)]
}

resource "terraform_data" "deployment" {
  for_each = toset(local.names)
  input    = each.value
}
