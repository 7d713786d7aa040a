provider "aws" {
  region = "eu-west-3"
}

resource "random_password" "database" {
  length = 24
}

resource "aws_ssm_parameter" "password" {
  name  = "/shop/database/password"
  type  = "SecureString"
  value = random_password.database.result
}
