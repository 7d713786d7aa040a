run "empty_name" {
  command = plan

  variables {
    name = ""
  }

  expect_failures = [var.name]
}
