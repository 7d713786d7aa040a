tokens = {
  chat  = "tok-4f9a"
  pager = "tok-77c1"
}
