region = "paris"
