resource "local_file" "settings" {
  filename = "settings.ini"
  content  = <<-EOT
    workers = 8
    log = info
  EOT
}
