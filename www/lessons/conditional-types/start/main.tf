variable "busy" {
  type = bool
}

variable "peak" {
  type = number
}

locals {
  replicas = var.busy ? var.peak : "1"
}

output "replicas" {
  value = local.replicas
}

output "at_peak" {
  value = local.replicas == var.peak
}
