variable "environment" {
  type = string
}

resource "terraform_data" "database" {
  triggers_replace = "shop-${var.environment}"

  lifecycle {
    prevent_destroy = true
  }
}
