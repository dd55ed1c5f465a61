"""Gritty house rules. Each file is one rule, with its commands, events and terms."""

from core.modules.gritty import (  # noqa: F401  (importing a rule registers it)
    anatomy,
    engagement,
    garotte,
    holds,
    kits,
    loading,
    luck,
    mighty,
    noticing,
    preparing,
    shields,
    sneaking,
    two_weapons,
    willpower,
)
