"""The commands and events of what a combatant suffers, and of recovering from it."""
