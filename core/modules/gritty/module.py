"""The option that turns the gritty rules on, and how their d20 figures are scaled."""

from core.engine.options import switch
from core.engine.rule import Rule

GRITTY = switch("gritty", "gritty house rules: holds, weapon traits, kits, Willpower and Luck")

RULE = Rule("gritty scales")
PER_D20_POINT = RULE.number("score-point", 5, "what a point of Luck or Willpower adds to its test", 1, 99)
HP_PER_STAMINA = RULE.number("stamina-hp", 3, "the hit points that a point of Stamina is worth", 1, 99)
