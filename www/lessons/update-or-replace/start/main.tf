resource "terraform_data" "server" {
  input = {
    label = "shop"
  }

  triggers_replace = {
    image = "debian-13"
  }
}
