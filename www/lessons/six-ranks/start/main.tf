variable "size" {
  type    = string
  default = "tiny"
}

output "size" {
  value = var.size
}
