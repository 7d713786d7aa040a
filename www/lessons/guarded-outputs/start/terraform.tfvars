password = "quince-19-harbour"
tls      = true
