"""An area attack's further targets, and the one roll that they may all share.

Each target has an entry of its own, with its own defence and criticals. With `one-roll`, only the first holds
the dice and the others read them from the state, so a correction of that roll reaches them all.
"""

from msgspec import Struct

from core.basics import marks
from core.basics.blow import Blow
from core.basics.figures import total
from core.engine.dice import MAIN_ROLL, typed_dice
from core.engine.messages import RuleRefusal
from core.engine.rule import Rule
from core.engine.state import Combatant, State
from events.combat.attacks import Attack, AttackResolved, ZoneAttacked
from events.conditions.marks import Mark
from events.dice import Sum, Term

RULE = Rule("area attacks")
ALSO_WITHOUT_AREA = RULE.message(
    "also-without-area",
    "A further target follows an area attack, and {name}'s last was not one.",
    "Use `area` first.",
)
AREA_ROLL_GONE = RULE.message(
    "area-roll-gone",
    "The area attack whose roll it shares is not there. To spare just its first target, "
    "correct that entry to the next target, and drop the next one's entry.",
)
ONE_ROLL_WITHOUT_AREA = RULE.message(
    "one-roll-without-area",
    "Only an area attack has one roll for all.",
    "`one-roll` goes with `area` or `also`.",
)
HAS_NO_ROLL = RULE.message(
    "has-no-roll",
    "With one roll for all, a further target has no roll of its own.",
    "Leave out one or the other.",
)


class AreaAttack(Struct, frozen=True):
    """What its further targets need of a combatant's latest area attack."""

    turn: tuple[int, ...] = ()  # the round, the serial number of whoever was active, and which of its turns
    haste: int = 0


_LATEST = RULE.keeps("area-attack", AreaAttack)


def _turn(state: State) -> tuple[int, ...]:
    return state.round, state.combatants[state.active].serial if state.active else -1, state.nth


def remember(state: State, event: AttackResolved | ZoneAttacked) -> None:
    """A part of that event's fold."""
    who = state.combatants[event.name]
    who.area_roll = event.sum.roll, event.sum.faces
    bonus = [Mark(marks.OPENING, ob=term.value) for term in event.sum.terms if term.rule == "bonus"]
    counted = {term.note for term in event.sum.terms if term.who == who.name}
    if isinstance(event, AttackResolved):
        counted |= {term.note for term in event.damage_terms if term.who == who.name}
        counted |= {mark.name for mark in who.area_spent if mark.damage and event.result != "hit"}
    once = {mark.name: mark for mark in (*who.area_spent, *who.marks) if "used" in mark.until}
    who.area_spent = (*(mark for name, mark in once.items() if name in counted), *bonus)
    _LATEST.change(who, turn=_turn(state), haste=sum(t.value for t in event.sum.terms if t.rule == "haste"))


def spent_terms(blow: Blow) -> list[Term]:
    """What the first target used up counts against the others too. Any damage is added to the blow."""
    name, spent = blow.attacker.name, [m for m in blow.attacker.area_spent if m not in blow.attacker.marks]
    blow.damage_terms += marks.on_damage(name, spent, blow.weapon)
    return marks.on_rolls(name, spent) + marks.on_ob(name, spent, blow.weapon)


def goes_on(state: State, command: Attack) -> bool:
    """Whether it is a further target of an area attack in this very turn, which may be another's."""
    who = state.actor_of(command) if command.also else None
    return who is not None and who.area_attack and _LATEST.of(who).turn == _turn(state)


def haste_terms(who: Combatant) -> list[Term]:
    return [Term("haste", haste)] if (haste := _LATEST.of(who).haste) else []


def shares_a_roll(command: Attack) -> bool:
    return command.also and command.one_roll


def has_typed_roll(command: Attack) -> bool:
    return MAIN_ROLL in typed_dice(command) or command.total is not None


def out_of_place(blow: Blow) -> RuleRefusal | None:
    command, who = blow.command, blow.attacker
    if command.one_roll and not blow.area:
        return ONE_ROLL_WITHOUT_AREA()
    if command.also and not who.area_attack:
        return AREA_ROLL_GONE() if command.one_roll else ALSO_WITHOUT_AREA(name=who.name)
    return HAS_NO_ROLL() if shares_a_roll(command) and has_typed_roll(command) else None


def may_centre_on_the_dead(state: State, command: Attack) -> bool:
    """If a correction kills the first target beforehand, the others must still meet the roll."""
    return command.one_roll and not command.also and command.target in state.combatants


def shared_roll(blow: Blow, needed: int | None) -> Sum | None:
    if not shares_a_roll(blow.command):
        return None
    value, faces = blow.attacker.area_roll
    terms = tuple(term for term in blow.terms if term.value)
    return Sum(value, terms, value + total(terms), needed, faces)
