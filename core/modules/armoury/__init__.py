"""Armour built and priced the Oldhammer way, and what it does in a fight."""

from core.modules.armoury import fields, wearing

__all__ = ["fields", "wearing"]
