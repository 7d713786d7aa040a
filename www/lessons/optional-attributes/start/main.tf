variable "settings" {
  type = any
}

module "service" {
  source   = "./service"
  settings = var.settings
}

output "settings" {
  value = module.service.settings
}
