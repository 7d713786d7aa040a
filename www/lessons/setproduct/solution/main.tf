variable "apps" {
  type = list(string)
}

variable "regions" {
  type = list(string)
}

locals {
  pairs = setproduct(var.apps, var.regions)
  names = [for pair in local.pairs : join("-", pair)]
}

resource "terraform_data" "deployment" {
  for_each = zipmap(local.names, local.pairs)
  input    = each.value[1]
}
