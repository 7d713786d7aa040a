resource "random_pet" "pet" {
  length = 2
}

output "name" {
  value = random_pet.pet.id
}
