nodes = ["alder", "birch", "cedar", "dogwood", "aspen"]
