"""What a combatant's marks add to its sums, as terms."""

from core.engine.state import Combatant
from events.conditions.marks import Mark
from events.dice import Term
from events.setup.equipment import Weapon

SECRET_TERM = "secret-mark"  # a rule of its own, so that the players' view can leave it out


def is_of_a_mark(term: Term) -> bool:
    return term.rule in ("mark", SECRET_TERM)


def _term(who: Combatant, mark: Mark, value: int) -> Term:
    return Term(SECRET_TERM if mark.secret else "mark", value, who.name, mark.name)


def _counts_with(mark: Mark, weapon: Weapon) -> bool:
    return mark.weapon in ("", weapon.name, "ranged" if weapon.attack == "thrown" else weapon.attack)


def on_rolls(who: Combatant) -> list[Term]:
    return [_term(who, mark, mark.rolls) for mark in who.marks if mark.rolls]


def on_ob(who: Combatant, weapon: Weapon) -> list[Term]:
    return [_term(who, mark, mark.ob) for mark in who.marks if mark.ob and _counts_with(mark, weapon)]


def on_damage(who: Combatant, weapon: Weapon) -> list[Term]:
    return [_term(who, mark, mark.damage) for mark in who.marks if mark.damage and _counts_with(mark, weapon)]


def on_db(who: Combatant) -> list[Term]:
    """As an attacker adds them."""
    return [_term(who, mark, -mark.db) for mark in who.marks if mark.db]
