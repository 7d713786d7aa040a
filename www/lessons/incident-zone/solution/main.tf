provider "aws" {
  region = "eu-west-3"
}

variable "zones" {
  type = list(string)
}

locals {
  numbers = { eu-west-3a = 0, eu-west-3b = 1, eu-west-3c = 2 }
}

resource "aws_vpc" "main" {
  cidr_block = "10.20.0.0/16"
}

resource "aws_subnet" "app" {
  for_each          = toset(var.zones)
  vpc_id            = aws_vpc.main.id
  availability_zone = each.key
  cidr_block        = cidrsubnet(aws_vpc.main.cidr_block, 8, local.numbers[each.key])
}

moved {
  from = aws_subnet.app[1]
  to   = aws_subnet.app["eu-west-3b"]
}

moved {
  from = aws_subnet.app[2]
  to   = aws_subnet.app["eu-west-3c"]
}
