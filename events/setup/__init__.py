"""The commands and events that set a table up: combatants, options, weapons and tables."""
