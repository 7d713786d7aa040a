provider "aws" {
  region = "eu-west-3"
}

resource "aws_cloudwatch_log_group" "web" {
  name              = "/shop/web"
  retention_in_days = 30
}

removed {
  from = aws_dynamodb_table.invoices

  lifecycle {
    destroy = false
  }
}
