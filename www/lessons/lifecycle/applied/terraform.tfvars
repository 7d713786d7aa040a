image  = "debian-12"
engine = "postgres"
