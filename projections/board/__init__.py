"""The board: how each combatant stands, and how two boards differ."""
