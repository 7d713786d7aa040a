variable "users" {
  type = list(object({ name = string, role = string }))
}

resource "terraform_data" "user" {
  for_each = var.users
  input    = each.value.role
}
