zones = ["eu-west-3a", "eu-west-3b", "eu-west-3c"]
