"""What a correction, an undo or a rewind changed: which outcomes, and how each combatant stands."""
