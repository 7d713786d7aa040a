locals {
  url = "postgres://app:${var.password}@${var.host}/shop"
}

output "url" {
  value     = local.url
  sensitive = true
}

output "endpoint" {
  value = split("@", local.url)[1]
}
