"""Actors of Foundry VTT's WFRP4e system, old and new. Start at `reader`."""
