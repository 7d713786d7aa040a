variable "image" {
  type = string
}

variable "engine" {
  type = string
}

resource "terraform_data" "server" {
  triggers_replace = var.image

  lifecycle {
    ignore_changes = [triggers_replace]
  }
}

resource "terraform_data" "database" {
  triggers_replace = var.engine

  lifecycle {
    prevent_destroy = true
  }
}
