disks = {
  root = 20
  data = 500
  logs = 50
}
