users = [
  { name = "ines", role = "admin" },
  { name = "kenji", role = "reader" },
]
