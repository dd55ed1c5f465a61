"""The fights, orders, turns and dice of the rounds as they were played."""
