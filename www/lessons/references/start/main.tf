resource "random_pet" "server" {
}

resource "local_file" "note" {
  filename = "note.txt"
  content  = "The server is called ???"
}
