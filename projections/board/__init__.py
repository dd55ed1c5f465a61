"""The board: how each combatant stands."""
