"""Combatants from spreadsheets, TOML, JSON, stat blocks and Foundry actors. Start at `reader`."""
