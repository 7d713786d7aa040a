networks = ["back", "front"]
