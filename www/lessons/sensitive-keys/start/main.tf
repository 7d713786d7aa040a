resource "terraform_data" "hook" {
  for_each         = var.tokens
  triggers_replace = each.value
}
