variable "release" {
  type = string
}

resource "terraform_data" "deploy" {
  provisioner "local-exec" {
    command = "echo Deploying ${var.release}"
  }
}
