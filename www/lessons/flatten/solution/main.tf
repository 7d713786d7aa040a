variable "teams" {
  type = map(list(string))
}

locals {
  seats = [
    for team, members in var.teams : [
      for member in members :
      { team = team, member = member }
    ]
  ]
}

resource "terraform_data" "seat" {
  for_each = {
    for seat in flatten(local.seats) :
    "${seat.team}/${seat.member}" => seat
  }
  input = each.value.member
}
