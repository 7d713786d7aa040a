import {
  to = random_uuid.tenant
  id = "6f1c2a9e-4b7d-4e58-9a03-d25c8e71b6f4"
}

resource "random_uuid" "tenant" {
}

output "tenant" {
  value = random_uuid.tenant.result
}
