variable "token" {
  type      = string
  sensitive = true
  ephemeral = true
}

variable "release" {
  type = string
}

resource "terraform_data" "deploy" {
  triggers_replace = { release = var.release }

  lifecycle {
    precondition {
      condition     = startswith(var.token, "tok-")
      error_message = "This is not a token."
    }
  }
}
