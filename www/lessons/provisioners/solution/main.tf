variable "release" {
  type = string
}

resource "terraform_data" "deploy" {
  triggers_replace = var.release

  provisioner "local-exec" {
    command = "echo Deploying ${var.release}"
  }
}
