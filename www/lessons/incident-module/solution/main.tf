provider "aws" {
  region = "eu-west-3"
}

module "orders" {
  source = "./queue"
  name   = "orders"
}

module "refunds" {
  source = "./queue"
  name   = "refund"
}

moved {
  from = aws_sqs_queue.orders
  to   = module.orders.aws_sqs_queue.this
}

moved {
  from = aws_sqs_queue.refunds
  to   = module.refunds.aws_sqs_queue.this
}
