resource "terraform_data" "site" {
  input = "shop"
}
