variable "people" {
  type = list(object({
    name   = string
    team   = string
    active = bool
  }))
}

output "teams" {
  value = {
    for person in var.people :
    person.team => person.name... if person.active
  }
}
