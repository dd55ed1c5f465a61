"""What each term of a base rule's sum is called, and the rule behind it.

No sentence quotes a number, since the table may have changed it.
"""

from core.engine.rule import Rule, TermRule

USUAL_MISS = 100  # a part of the file format: what a margin with no note is over

RULE = Rule("terms")

RULE.terms |= {
    "ob": TermRule("OB", "The offensive bonus for the weapon in hand."),
    "weapon": TermRule("{note}", "A weapon's own bonus adds to the OB."),
    "training": TermRule("{note} skill", "A skill for the weapon or its group replaces Melee or Ranged."),
    "opportunity": TermRule("opportunity", "An attack out of turn has a penalty."),
    "set-damage": TermRule("by the GM's word", "The GM set the damage, whatever the rules make it."),
    "skill": TermRule("{note}", "The skill that the roll is made with."),
    "agility": TermRule("Agility", "Initiative adds a share of Agility."),
    "health": TermRule("{note}", "Health is a standing penalty, a step more at each level."),
    "injury": TermRule("{note}", "An injury is a standing penalty, on every roll."),
    "timed": TermRule("{note}", "A timed penalty is a standing penalty while it lasts."),
    "given-up": TermRule(
        "parrying", "OB given up to parry comes off every attack until the next activation."
    ),
    "bonus": TermRule("opening", "A critical can give a bonus to the attacker's next attack."),
    "stun": TermRule("foe {note}", "Foes get a bonus for the level of stun."),
    "prone": TermRule("foe prone", "Foes get a bonus against the prone."),
    "charge": TermRule("charge", "A charge has a bonus."),
    "flank": TermRule("flank", "An attack from the flank has a bonus, as on one engaged with an ally."),
    "rear": TermRule("rear", "An attack from the rear has a bonus."),
    "surprised": TermRule("surprise", "An attack on a surprised target has a bonus."),
    "pace": TermRule("at a {note}", "Moving during an action has a penalty, by the pace."),
    "haste": TermRule("haste", "Activity that is saved comes off the roll."),
    "mod": TermRule("modifier", "Typed in for this roll, by whoever made it."),
    "db": TermRule("DB", "The target's defensive bonus comes off the attack."),
    "foe-health": TermRule("foe {note}", "The health penalty lowers DB, below zero if need be."),
    "armour-db": TermRule("{note} armour", "At this table, armour adds to DB."),
    "pool": TermRule("parry", "Pool that the defender spends comes off the attack."),
    "shield": TermRule(
        "shield", "A shield counts against one melee attack a round, or missiles from one arc."
    ),
    "guard": TermRule("{who}'s parry", "A share of the pool that an ally spends counts."),
    "screen": TermRule("{who}'s shield", "A share of an ally's shield counts against one missile."),
    "cover": TermRule("cover", "Cover is the GM's word, or the zone's against missiles from outside."),
    "reaction": TermRule("{note}", "A reaction adds its margin of success, or a share of that."),
    "difficulty": TermRule("to {note}", "Each kind of reaction has its own penalty."),
    "original": TermRule("injury", "A recovery roll takes off the injury's original penalty."),
    "margin": TermRule("over {note}", "Damage is what the total is over a miss by.", str(USUAL_MISS)),
    "armour": TermRule("{note} armour", "Armour comes off the damage, by its tier."),
    "table": TermRule("by the table, {note}", "A loaded attack table gives the hits, and allows for armour."),
    "severity": TermRule(
        "for {note}", "The damage past any ward, or a loaded table, gives the severity: A is 1 and E is 5."
    ),
    "armour-severity": TermRule("{note} armour", "Where armour lessens criticals, each tier is a step less."),
    "block-severity": TermRule("block", "An absolute success at a block lowers criticals."),
}
