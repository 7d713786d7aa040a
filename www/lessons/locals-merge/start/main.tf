variable "project" {
  type = string
}

locals {
  prefix = "${var.project}-${local.stage}"
  tags   = { project = var.project }
}

resource "terraform_data" "bucket" {
  input = {
    name = "${local.prefix}-assets"
    tags = local.tags
  }
}
