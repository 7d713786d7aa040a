teams = {
  data = ["ines", "lou"]
  web  = ["ines"]
}
