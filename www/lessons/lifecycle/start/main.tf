variable "image" {
  type = string
}

variable "engine" {
  type = string
}

resource "terraform_data" "server" {
  triggers_replace = var.image
}

resource "terraform_data" "database" {
  triggers_replace = var.engine
}
