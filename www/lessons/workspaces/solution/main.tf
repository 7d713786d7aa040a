resource "terraform_data" "server" {
  count = terraform.workspace == "prod" ? 3 : 1
  input = "${terraform.workspace}-${count.index}"
}
