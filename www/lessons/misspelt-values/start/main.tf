variable "replicas" {
  type    = number
  default = 1
}

resource "terraform_data" "worker" {
  count = var.replicas
}
