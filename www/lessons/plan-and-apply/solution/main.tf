resource "local_file" "hello" {
  filename = "hello.txt"
  content  = "Hello"
}

resource "local_file" "goodbye" {
  filename = "goodbye.txt"
  content  = "Goodbye"
}

resource "local_file" "thanks" {
  filename = "thanks.txt"
  content  = "Thanks"
}
