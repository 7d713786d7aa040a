variable "hosts" {
  type = map(string)
}

output "hosts_file" {
  value = templatefile("${path.module}/hosts.tftpl", { hosts = var.hosts })
}
