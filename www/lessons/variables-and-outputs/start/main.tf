variable "name" {
  type = string
}

resource "local_file" "greeting" {
  filename = "oak.txt"
  content  = "Hello, ${var.name}"
}
