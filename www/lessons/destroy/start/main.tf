resource "terraform_data" "site" {
  input = "shop"
}

resource "terraform_data" "trial" {
  input = "experiment"
}

resource "terraform_data" "trial_backup" {
  input = terraform_data.trial.id
}
