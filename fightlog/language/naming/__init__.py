"""What a typed word names: a combatant, a group, a skill or a newcomer."""
