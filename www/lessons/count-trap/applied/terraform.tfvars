nodes = ["alder", "birch", "cedar", "dogwood"]
