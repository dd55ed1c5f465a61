"""What a correction can say of a later step. The codes are stored, so the rulebook has their words."""

from core.engine.rule import Rule

RULE = Rule("corrections")
WITHOUT_THAT_PART = RULE.message("goes-ahead-without", "{why} It goes ahead without that.")
ORDER_KEPT = RULE.message("order-kept", "Round {round} keeps the order that it was played in.")
HIT_GONE = RULE.message(
    "hit-gone", "It follows entry {attack}, which no longer hits {name}. Drop entry {entry} to take it out."
)
INJURY_GONE = RULE.message("injury-gone", "The injury that it names is no longer there.")
AN_INJURY_GONE = RULE.message(
    "an-injury-gone", "An injury that it names under {key:quoted} is no longer there."
)
