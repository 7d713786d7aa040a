nodes = ["alder", "cedar", "dogwood"]
