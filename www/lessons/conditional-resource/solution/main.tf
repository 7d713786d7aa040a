variable "with_bastion" {
  type = bool
}

variable "domain" {
  default = "example.org"
}

resource "terraform_data" "bastion" {
  count = var.with_bastion ? 1 : 0
  input = "ssh.${var.domain}"
}

output "bastion" {
  value = {
    host = one(terraform_data.bastion[*].input)
  }
}
