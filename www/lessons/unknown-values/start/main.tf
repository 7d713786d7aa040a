variable "name" {
  type = string
}

resource "terraform_data" "server" {
  input = var.name
}

locals {
  host = upper(terraform_data.server.output)
}

output "banner" {
  value = "Welcome to ${local.host}"
}

output "server_id" {
  value = terraform_data.server.id
}
