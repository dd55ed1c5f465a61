"""Setting a table up: combatants, options, weapons and tables."""
