"""Finding a combatant's marks, and what they add to its sums."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from core.engine.state import Combatant, spliced
from events.conditions.marks import Mark, Predicament
from events.dice import Term
from events.setup.equipment import Weapon
from events.text import slug

SECRET_TERM = "secret-mark"  # a rule of its own, so that the players' view can leave it out
OPENING = ""  # the name of a critical's bonus, which no mark of the GM's can have


def borne(who: Combatant, name: str) -> Mark | None:
    return next((mark for mark in who.marks if slug(mark.name) == slug(name)), None)


def place_of(who: Combatant, name: str) -> int:
    return [mark.name for mark in who.marks].index(name)


def change(who: Combatant, name: str, **fields: Any) -> None:
    """For a fold."""
    place = place_of(who, name)
    who.marks = spliced(who.marks, place, replace(who.marks[place], **fields))


def has_triggers(mark: Mark) -> bool:
    return bool(mark.source or mark.until or mark.inflicts)


def making(who: Combatant, predicament: Predicament) -> Mark | None:
    """The mark that makes it so. A secret one is named last, since the players are told nothing of it."""
    return min(
        (mark for mark in who.marks if predicament in mark.makes), key=lambda m: m.secret, default=None
    )


def is_of_a_mark(term: Term) -> bool:
    return term.rule in ("mark", SECRET_TERM)


def term(name: str, mark: Mark, value: int) -> Term:
    if mark.name == OPENING:
        return Term("bonus", value, name)
    return Term(SECRET_TERM if mark.secret else "mark", value, name, mark.name)


def counts_with(mark: Mark, weapon: Weapon, charging: bool = False) -> bool:
    return mark.weapon in ("", weapon.name, weapon.kind) or (charging and mark.weapon == "charge")


def on_rolls(name: str, marks: Iterable[Mark]) -> list[Term]:
    return [term(name, mark, mark.on_every_roll) for mark in marks if mark.rolls and not mark.only_for]


def on_checks(who: Combatant, *purposes: str | int) -> list[Term]:
    """Of those that are only for these skills, or for resisting stun."""
    return [term(who.name, mark, mark.rolls * mark.stacks) for mark in who.marks if mark.only_for in purposes]


def on_ob(name: str, marks: Iterable[Mark], weapon: Weapon, charging: bool = False) -> list[Term]:
    return [term(name, m, m.ob * m.stacks) for m in marks if m.ob and counts_with(m, weapon, charging)]


def on_damage(name: str, marks: Iterable[Mark], weapon: Weapon, charging: bool = False) -> list[Term]:
    return [
        term(name, m, m.damage * m.stacks) for m in marks if m.damage and counts_with(m, weapon, charging)
    ]


def on_db(who: Combatant, kind: str = "melee") -> list[Term]:
    """As an attacker adds them."""
    return [
        term(who.name, m, -m.db * m.stacks)
        for m in who.marks
        if m.db and (not m.against or kind in m.against)
    ]
