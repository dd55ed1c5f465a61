"""Abilities: defining them, who knows them, and using them."""
