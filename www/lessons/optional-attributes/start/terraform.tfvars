settings = {
  name = "shop"
}
