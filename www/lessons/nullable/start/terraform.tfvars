# days = 7
