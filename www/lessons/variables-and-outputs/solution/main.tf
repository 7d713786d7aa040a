variable "name" {
  type = string
}

resource "local_file" "greeting" {
  filename = "${var.name}.txt"
  content  = "Hello, ${var.name}"
}

output "file" {
  value = local_file.greeting.filename
}
