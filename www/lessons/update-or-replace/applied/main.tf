resource "terraform_data" "server" {
  input = {
    label = "test"
  }

  triggers_replace = {
    image = "debian-12"
  }
}
