variable "host" {
  type = string
}

variable "password" {
  type      = string
  sensitive = true
}
