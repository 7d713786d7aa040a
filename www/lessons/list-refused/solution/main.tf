variable "users" {
  type = list(object({ name = string, role = string }))
}

resource "terraform_data" "user" {
  for_each = { for user in var.users : user.name => user }
  input    = each.value.role
}
