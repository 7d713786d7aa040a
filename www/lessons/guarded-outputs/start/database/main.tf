variable "password" {
  type = string
}

variable "tls" {
  type = bool
}

output "login" {
  value     = "app:${var.password}"
  sensitive = true
}
