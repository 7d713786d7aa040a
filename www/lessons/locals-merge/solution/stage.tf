variable "stage" {
  type = string
}

locals {
  stage      = lower(var.stage)
  stage_tags = { stage = local.stage }
}
