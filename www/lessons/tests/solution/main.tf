variable "name" {
  type = string

  validation {
    condition     = var.name != ""
    error_message = "The name must not be empty."
  }
}

resource "terraform_data" "bucket" {
  input = "shop-${replace(lower(var.name), " ", "-")}"
}
