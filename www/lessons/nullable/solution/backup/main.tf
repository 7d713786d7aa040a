variable "days" {
  type     = number
  default  = 30
  nullable = false
}

output "policy" {
  value = { keep_days = var.days }
}
