nodes = ["alder", "cedar"]
