provider "aws" {
  region = "eu-west-3"
}

resource "aws_sqs_queue" "orders" {
  name                      = "shop-orders"
  message_retention_seconds = 1209600
}

resource "aws_sqs_queue" "refunds" {
  name                      = "shop-refund"
  message_retention_seconds = 1209600
}
