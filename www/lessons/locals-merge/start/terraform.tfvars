project = "atlas"
stage   = "Dev"
