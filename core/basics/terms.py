"""What each term of a base rule's sum is called, and the rule behind it."""

from core.engine.rule import Rule, TermRule

RULE = Rule("terms")

RULE.terms |= {
    "ob": TermRule("OB", "The offensive bonus for the weapon in hand."),
    "weapon": TermRule("{note}", "A weapon's own bonus adds to the OB."),
    "training": TermRule("{note} skill", "A skill for the weapon or its group replaces Melee or Ranged."),
    "opportunity": TermRule("opportunity", "An attack out of turn is at −20."),
    "set-damage": TermRule("by the GM's word", "`damage=` sets the damage, whatever the rules make it."),
    "skill": TermRule("{note}", "The skill that the roll is made with."),
    "agility": TermRule("Agility", "Initiative adds a tenth of Agility."),
    "health": TermRule("{note}", "Health is a standing penalty: −10 hurt, −20 wounded, −30 grave or down."),
    "injury": TermRule("{note}", "An injury is a standing penalty, on every roll."),
    "timed": TermRule("{note}", "A timed penalty is a standing penalty while it lasts."),
    "given-up": TermRule(
        "parrying", "OB given up to parry comes off every attack until the next activation."
    ),
    "bonus": TermRule("opening", "A critical can give a bonus to the attacker's next attack."),
    "stun": TermRule(
        "foe {note}", "Foes get +20 against the stunned, and more against the downed or unconscious."
    ),
    "flank": TermRule("flank", "An attack from the flank has a bonus, as on one engaged with an ally."),
    "rear": TermRule("rear", "An attack from the rear has a bonus."),
    "surprised": TermRule("surprise", "An attack on a surprised target has a bonus."),
    "pace": TermRule(
        "at a {note}", "Moving during an action costs −25 at a walk, −50 at a jog, −75 at a run."
    ),
    "haste": TermRule("haste", "Each point of activity saved is −1."),
    "mod": TermRule("modifier", "Typed in for this roll, by whoever made it."),
    "db": TermRule("DB", "The target's defensive bonus comes off the attack."),
    "foe-health": TermRule("foe {note}", "The health penalty lowers DB, below zero if need be."),
    "armour-db": TermRule("{note} armour", "Under `option armour=db`, armour adds to DB."),
    "pool": TermRule("parry", "Pool that the defender spends comes off the attack."),
    "shield": TermRule(
        "shield", "A shield counts against one melee attack a round, or missiles from one arc."
    ),
    "guard": TermRule("{who}'s parry", "Pool that an ally spends counts for half."),
    "screen": TermRule("{who}'s shield", "An ally's shield counts for half against one missile."),
    "cover": TermRule("cover", "Cover is the GM's word, or the zone's against missiles from outside."),
    "reaction": TermRule("{note}", "A reaction adds what its total exceeds 100 by, or a share of that."),
    "difficulty": TermRule("to {note}", "A dodge or deflection is at −30, a block at −10."),
    "original": TermRule("injury", "A recovery roll takes off the injury's original penalty."),
    "margin": TermRule("over 100", "Damage is what the total exceeds 100 by."),
    "armour": TermRule("{note} armour", "Armour takes 10, 20 or 30 off the damage."),
    "table": TermRule("by the table, {note}", "A loaded attack table gives the hits, and allows for armour."),
    "severity": TermRule(
        "for {note}", "The damage past any ward, or a loaded table, gives the severity: A is 1 and E is 5."
    ),
    "armour-severity": TermRule("{note} armour", "Under `option armour=severity`, each tier is a step less."),
    "block-severity": TermRule("block", "A block of 176 or more lowers criticals a step."),
}
