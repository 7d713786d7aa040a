variable "port" {
  type = number
}

resource "terraform_data" "reservation" {
  input = var.port
}

module "listener" {
  source = "./listener"
  port   = terraform_data.reservation.output
}
