variable "environment" {
  type = string
}

resource "terraform_data" "database" {
  triggers_replace = "shop-${var.environment}"
}
