variable "days" {
  type    = number
  default = 30
}

output "policy" {
  value = { keep_days = var.days }
}
