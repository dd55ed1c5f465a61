"""Gritty house rules. Each file is one rule, with its commands, events and terms."""

# ruff: noqa: F401, I001
from core.modules.gritty.combat import anatomy, engagement, garotte
from core.modules.gritty.character import kits
from core.modules.gritty.combat import loading, shields, two_weapons
from core.modules.gritty.character import noticing, willpower
