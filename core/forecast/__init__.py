"""Playing a fight out many times. Tactics choose the commands, and the rulebook decides each of them."""
