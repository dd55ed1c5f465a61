"""The option that turns the gritty rules on, and how their d20 figures are scaled."""

from core.engine.options import switch

GRITTY = switch("gritty", "gritty house rules: holds, weapon traits, kits, Willpower and Luck")
PER_D20_POINT = 5  # what a point of a d20 score is worth on a d100
HP_PER_STAMINA = 3  # the hit points that a point of Stamina is worth
