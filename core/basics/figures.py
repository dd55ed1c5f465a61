"""A combatant's figures as they stand, as terms and as totals."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from core.basics import marks, options, skills
from core.basics.weapons import in_hand
from core.engine.options import Number, by_the_options
from core.engine.rule import Rule
from core.engine.state import Combatant, State
from core.machines.health import LEVELS
from events.conditions.health import Health
from events.conditions.recovery import Injury
from events.dice import Term
from events.setup.combatants import ARMOURS, Sheet
from events.setup.equipment import Weapon

RULE = Rule("figures", topic="Health")
HEALTH_BEGINS_AT: dict[Health, Number] = {
    "hurt": RULE.number("hurt-at", 75, "the % of hit points left at which one is hurt", -99, 99),
    "wounded": RULE.number("wounded-at", 50, "the % left at which one is wounded", -99, 99),
    "grave": RULE.number("grave-at", 25, "the % left at which one is grave", -99, 99),
    "down": RULE.number("down-at", 0, "the % left at which one is down, and collapses", -99, 99),
}
DYING_UNDER = RULE.number("dying-under", -100, "the % left under which one is dying", -999, -1)
RULE.rising("health falls through its levels in order", DYING_UNDER, *reversed(HEALTH_BEGINS_AT.values()))
HEALTH_PENALTY = RULE.number(
    "health-penalty", 10, "a step of penalty: one if hurt, two if wounded, three if grave"
)
DOWN_STEPS = RULE.number("down-steps", 3, "the steps of penalty for being down", 0, 9)
_STEPS: dict[Health, int] = {"healthy": 0, "hurt": 1, "wounded": 2, "grave": 3}
ARMOUR_WORTH = tuple(
    RULE.option(Number(f"armour-{tier}", worth, f"what {tier} armour stops"), "Damage and criticals")
    for tier, worth in (("light", 10), ("medium", 20), ("heavy", 30))
)
RULE.rising("heavier armour is no worse", *ARMOUR_WORTH, may_tie=True)
_TIERS = {armour: tier for tier, armour in enumerate(ARMOURS)}


def total(terms: Iterable[Term]) -> int:
    found = 0
    for term in terms:  # for so few, a loop takes half the time of `sum`
        found += term.value
    return found


@by_the_options
def health_penalties(state: State) -> dict[Health, int]:
    """As terms have them: 0 or less."""
    step, down = HEALTH_PENALTY.of(state), DOWN_STEPS.of(state)
    return {level: -step * _STEPS.get(level, down) for level in LEVELS}


@by_the_options
def health_thresholds(state: State) -> tuple[tuple[Health, int], ...]:
    return tuple((level, at.of(state)) for level, at in HEALTH_BEGINS_AT.items())


def down_at(state: State, who: Combatant) -> int:
    """The most hit points with which it is down."""
    return HEALTH_BEGINS_AT["down"].share(state, who.figures.max_hp)


def armour_worth(state: State, tier: int) -> int:
    return ARMOUR_WORTH[tier - 1].of(state) if tier else 0


def last_part(injury: Injury) -> int:
    """The part of an injury that heals only if a recovery roll succeeds."""
    return max(1, injury.original * injury.last_part // 100)


def injury_penalty(injury: Injury) -> int:
    """First aid can't ease an injury past its last part, though rest can."""
    if not injury.relief:
        return injury.untreated
    return max(injury.untreated - injury.relief, min(last_part(injury), injury.untreated))


def injury_name(injury: Injury) -> str:
    return f"{injury.location} injury" if injury.location else "injury"


def standing_terms(
    state: State, who: Combatant, exempt: Collection[int] = (), invoke: Collection[int] = ()
) -> list[Term]:
    terms = [Term("health", health_penalties(state)[who.health], who.name, who.health)]
    if not (who.injuries or who.timed or who.marks):
        return terms
    for number, injury in enumerate(who.injuries, 1):
        if number not in exempt and (number in invoke or not injury.permanent):
            terms.append(Term("injury", -injury_penalty(injury), who.name, injury_name(injury)))
    for timed in who.timed:
        terms.append(Term("timed", timed.rolls, who.name, timed.name))
    return terms + marks.on_rolls(who.name, who.marks) if who.marks else terms


def standing_penalty(state: State, who: Combatant) -> int:
    """The negative ones of `standing_terms`, added up without being built, since every blow asks for this.

    A mark's bonus to rolls is no penalty, so it does not hold off a collapse.
    """
    penalty = health_penalties(state)[who.health]
    for injury in who.injuries:
        if not injury.permanent and (amount := injury_penalty(injury)) > 0:
            penalty -= amount
    for timed in who.timed:
        if timed.rolls < 0:
            penalty += timed.rolls
    for mark in who.marks:
        if mark.rolls < 0:
            penalty += mark.on_every_roll
    return penalty


def ob_key(weapon: Weapon) -> str:
    """The key that gives the OB for this weapon directly. A spell has none."""
    if weapon.attack == "spell":
        return ""
    return {"melee": "ob", "ranged": "ranged-ob"}.get(skills.usual_skill(weapon), "brawl-ob")


def given_directly(sheet: Sheet, weapon: Weapon) -> str:
    """That key, if the sheet gives it in place of any skill."""
    key, given = ob_key(weapon), {"ob": sheet.ob, "ranged-ob": sheet.ranged_ob, "brawl-ob": sheet.brawl_ob}
    return "" if given.get(key) is None else key


def lacks_own_ob(sheet: Sheet, weapon: Weapon) -> bool:
    """Whether the sheet's only OB is a melee one, which this weapon does not use."""
    own = {
        "ranged-ob": (sheet.ranged_ob, sheet.ranged, sheet.bs),
        "brawl-ob": (sheet.brawl_ob, sheet.brawling, sheet.ws),
    }
    return sheet.ob is not None and own.get(ob_key(weapon)) == (None, None, None)


def with_ob_in_hand(sheet: Sheet, weapon: Weapon) -> Sheet:
    """A sheet's only OB is the one that it attacks at, also for an archer or a beast."""
    if sheet.ob is None or not lacks_own_ob(sheet, weapon) or skills.training(sheet, weapon):
        return sheet
    return replace(sheet, **{ob_key(weapon).replace("-", "_"): sheet.ob - weapon.bonus})


def without_ob_in_hand(sheet: Sheet, weapon: Weapon) -> Sheet:
    """The reverse, so that a new OB can take the old one's place."""
    if ob_key(weapon) in ("", "ob"):
        return sheet
    lone = replace(sheet, **{ob_key(weapon).replace("-", "_"): None})
    return lone if with_ob_in_hand(lone, weapon) == sheet else sheet


def with_melee_ob_only(sheet: Sheet, weapon: Weapon) -> Sheet:
    """The weapon's skill is spelt out if need be, so that a lone OB is not taken to be for it."""
    if with_ob_in_hand(sheet, weapon) == sheet:
        return sheet
    return replace(sheet, **{skills.usual_skill(weapon): skills.AVERAGE})


def sheet_as_armed(state: State, who: Combatant) -> Sheet:
    """One that `add` makes the same figures of, whatever is now in hand."""
    return with_melee_ob_only(replace(who.sheet, weapon=who.weapon), in_hand(state, who))


def ranged_ob(state: State, who: Combatant) -> int:
    figures = who.figures
    return figures.ranged_ob - (figures.ranged_agility if options.RANGED_OB.of(state) == "weapon" else 0)


def unmarked_ob_terms(state: State, who: Combatant, weapon: Weapon) -> list[Term]:
    figures, sheet, bonus = who.figures, who.sheet, Term("weapon", weapon.bonus, who.name, weapon.name)
    trained = skills.training(sheet, weapon) if sheet.skills else ""
    if weapon.attack == "spell":
        skill = trained or skills.usual_skill(weapon)
        return [Term("skill", skills.score(sheet, skill) or 0, who.name, skills.title(skill)), bonus]
    if weapon.attack != "melee":
        base = ranged_ob(state, who)
    else:
        base = figures.melee_ob if weapon.hands else figures.brawl_ob
    if not trained or given_directly(sheet, weapon):
        return [Term("ob", base, who.name), bonus]
    gain = (skills.score(sheet, trained) or 0) - (skills.score(sheet, skills.usual_skill(weapon)) or 0)
    return [Term("ob", base, who.name), Term("training", gain, who.name, trained), bonus]


def ob_terms(
    state: State, who: Combatant, weapon: Weapon | None = None, charging: bool = False
) -> list[Term]:
    """For the weapon in hand unless another is given, before any penalty."""
    weapon = weapon or in_hand(state, who)
    terms = unmarked_ob_terms(state, who, weapon)
    return terms + marks.on_ob(who.name, who.marks, weapon, charging) if who.marks else terms


def ob(state: State, who: Combatant, weapon: Weapon | None = None) -> int:
    return total(ob_terms(state, who, weapon)) + total(standing_terms(state, who))


def armour_tier(who: Combatant) -> int:
    return _TIERS[who.figures.armour]


def db_terms(
    state: State, who: Combatant, armour: int | None = None, weapon: Weapon | None = None
) -> list[Term]:
    """The terms as an attacker adds them, so a good DB is negative. Without a weapon, they are for melee."""
    terms = [
        Term("db", -who.figures.db, who.name),
        Term("foe-health", -health_penalties(state)[who.health], who.name, who.health),
    ]
    if who.marks:
        terms += marks.on_db(who, weapon.kind if weapon else "melee")
    if options.ARMOUR.of(state) == "db":
        tier = armour_tier(who) if armour is None else armour
        terms.append(Term("armour-db", -armour_worth(state, tier), who.name, ARMOURS[tier]))
    return terms


def toughness_bonus(who: Combatant) -> int:
    return who.figures.toughness // 10
