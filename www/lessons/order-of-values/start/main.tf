variable "region" {
  type = string
}

variable "replicas" {
  type = number
}

output "deployment" {
  value = "${var.replicas} in ${var.region}"
}
