variable "name" {
  type = string
}

resource "aws_sqs_queue" "this" {
  name                      = "shop-${var.name}"
  message_retention_seconds = 1209600
}
