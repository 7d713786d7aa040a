variable "queues" {
  type = list(string)
}

resource "terraform_data" "queue" {
  count            = length(var.queues)
  triggers_replace = var.queues[count.index]
}
