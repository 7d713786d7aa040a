locals {
  endpoint = "${var.host}/shop"
  url      = "postgres://app:${var.password}@${local.endpoint}"
}

output "url" {
  value     = local.url
  sensitive = true
}

output "endpoint" {
  value = local.endpoint
}
