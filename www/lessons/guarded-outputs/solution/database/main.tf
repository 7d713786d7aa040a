variable "password" {
  type = string
}

variable "tls" {
  type = bool
}

output "login" {
  value     = "app:${var.password}"
  sensitive = true

  precondition {
    condition     = var.tls
    error_message = "Turn tls on before handing out a login."
  }
}
