release = "v12"
