"""The optional rule modules. Importing one registers it, and hooks run in the order of import."""

# The armoury comes last, so that its armour can follow what a gritty blow does to armour.
from core.modules import gritty  # noqa: I001
from core.modules import armoury

__all__ = ["armoury", "gritty"]
