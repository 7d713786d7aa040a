variable "settings" {
  type = object({
    name  = string
    port  = number
    owner = string
  })
}

output "settings" {
  value = var.settings
}
