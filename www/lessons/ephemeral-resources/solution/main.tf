provider "aws" {
  region = "eu-west-3"
}

ephemeral "random_password" "database" {
  length = 24
}

resource "aws_ssm_parameter" "password" {
  name             = "/shop/database/password"
  type             = "SecureString"
  value_wo         = ephemeral.random_password.database.result
  value_wo_version = 1
}
