variable "project" {
  type = string
}

locals {
  prefix = "${var.project}-${local.stage}"
  tags   = merge({ project = var.project }, local.stage_tags)
}

resource "terraform_data" "bucket" {
  input = {
    name = "${local.prefix}-assets"
    tags = local.tags
  }
}
