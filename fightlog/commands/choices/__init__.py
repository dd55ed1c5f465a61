"""The choices that a line leaves to others: a defender's, and any that a player has yet to make."""
