variable "tokens" {
  type      = map(string)
  sensitive = true
}
