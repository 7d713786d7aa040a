variable "port" {
  type = number

  validation {
    condition     = var.port >= 1024 && var.port <= 65535
    error_message = "The port must be from 1024 to 65535."
  }
}

resource "terraform_data" "listener" {
  input = var.port
}
