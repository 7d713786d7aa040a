busy = true
peak = 6
