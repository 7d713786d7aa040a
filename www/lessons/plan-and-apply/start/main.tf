resource "local_file" "hello" {
  filename = "hello.txt"
  content  = "Hello"
}

resource "local_file" "goodbye" {
  filename = "goodbye.txt"
  content  = "Goodbye"
}
