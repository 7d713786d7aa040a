run "plain_name" {
  variables {
    name = "logs"
  }

  assert {
    condition     = terraform_data.bucket.output == "shop-logs"
    error_message = "A bucket's name starts with shop-."
  }
}

run "capitals_and_spaces" {
  variables {
    name = "Old Photos"
  }

  assert {
    condition     = terraform_data.bucket.output == "shop-old-photos"
    error_message = "A bucket's name is in lower case, with dashes for spaces."
  }
}
