variable "stage" {
  type = string
}

locals {
  stage = lower(var.stage)
  tags  = { stage = local.stage }
}
