resource "random_pet" "mascot" {
  length = 2
}

output "name" {
  value = random_pet.mascot.id
}
