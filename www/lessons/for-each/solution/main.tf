variable "queues" {
  type = set(string)
}

resource "terraform_data" "queue" {
  for_each         = var.queues
  triggers_replace = each.key
}
