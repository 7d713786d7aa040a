size = "huge"
