nodes = ["alder", "birch", "cedar"]
