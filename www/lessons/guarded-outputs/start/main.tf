variable "password" {
  type      = string
  sensitive = true
}

variable "tls" {
  type = bool
}

module "database" {
  source   = "./database"
  password = var.password
  tls      = var.tls
}

output "login" {
  value = module.database.login
}
