variable "settings" {
  type = object({
    name  = string
    port  = optional(number, 8080)
    owner = optional(string)
  })
}

output "settings" {
  value = var.settings
}
