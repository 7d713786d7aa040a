provider "aws" {
  region = "eu-west-3"
}

module "orders" {
  source = "./queue"
  name   = "orders"
}

module "refunds" {
  source = "./queue"
  name   = "refunds"
}
