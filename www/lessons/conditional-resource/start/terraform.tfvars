with_bastion = false
