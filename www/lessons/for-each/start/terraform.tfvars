queues = ["billing", "email", "search"]
