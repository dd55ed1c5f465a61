"""Armour built and priced the Oldhammer way, and what it does in a fight."""
