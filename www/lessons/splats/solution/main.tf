variable "disks" {
  type = map(number)
}

resource "terraform_data" "disk" {
  for_each = var.disks
  input    = each.value
}

output "sizes" {
  value = values(terraform_data.disk)[*].input
}

output "total" {
  value = sum(values(terraform_data.disk)[*].input)
}
