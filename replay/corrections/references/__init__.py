"""Following the combatants, injuries and dice that later steps refer to."""
