people = [
  { name = "ines", team = "data", active = true },
  { name = "kenji", team = "web", active = true },
  { name = "lou", team = "data", active = true },
  { name = "mika", team = "web", active = false },
]
