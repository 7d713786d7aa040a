variable "disks" {
  type = map(number)
}

resource "terraform_data" "disk" {
  for_each = var.disks
  input    = each.value
}

output "sizes" {
  value = terraform_data.disk[*].input
}
