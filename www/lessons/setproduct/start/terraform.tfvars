apps    = ["api", "shop"]
regions = ["paris", "tokyo"]
