resource "local_file" "settings" {
  filename = "settings.ini"
  content  = <<-EOT
    workers = 2
    log = info
  EOT
}
