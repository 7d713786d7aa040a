name = "maple"
