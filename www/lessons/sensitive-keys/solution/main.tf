resource "terraform_data" "hook" {
  for_each         = nonsensitive(toset(keys(var.tokens)))
  triggers_replace = var.tokens[each.key]
}
