image  = "debian-13"
engine = "postgres"
