host     = "db.example.org"
password = "plum-42-lantern"
