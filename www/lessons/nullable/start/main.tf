variable "days" {
  type    = number
  default = null
}

module "backup" {
  source = "./backup"
  days   = var.days
}

output "policy" {
  value = module.backup.policy
}
