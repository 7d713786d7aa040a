variable "name" {
  type = string
}

resource "terraform_data" "bucket" {
  input = "shop-${var.name}"
}
