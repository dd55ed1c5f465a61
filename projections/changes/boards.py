"""How two states of a fight differ."""

from collections import Counter
from collections.abc import Iterator, Mapping

from core.engine.book import Rulebook
from core.engine.state import Combatant, State
from events.setup.encounters import Encounter
from events.text import number
from projections.board.labels import condition_labels, engagement_text, mark_text, turn_name
from projections.board.status import status_of
from projections.changes.report import Difference
from projections.narration.topics.encounters import how_many, particulars
from projections.narration.topics.field import described
from projections.narration.wording import sheet_keys

_ABSENT = "not there"


def between(
    rulebook: Rulebook, before: State, after: State, renamed: Mapping[str, str] | None = None
) -> tuple[Difference, ...]:
    """Each combatant that stands differently, and whatever else does, such as the turn."""
    names = {name: (renamed or {}).get(name, name) for name in before.combatants}
    earlier = {names[name]: who for name, who in before.combatants.items()}
    found = []
    for name in {**earlier, **after.combatants}:
        old, new = earlier.get(name), after.combatants.get(name)
        if old != new or before.options != after.options:
            was, now = _facts(rulebook, before, old), _facts(rulebook, after, new)
            if was == now and old and new:
                was, now = _sheet(old), _sheet(new)
            if sorted(was) != sorted(now):
                found.append(Difference(name, _only_in(was, now), _only_in(now, was)))
    return (*found, *_of_the_table(before, after, names))


def _of_the_table(before: State, after: State, names: Mapping[str, str]) -> Iterator[Difference]:
    turns = _turn(before, names.get(before.active, "")), _turn(after, after.active)
    if turns[0] != turns[1]:
        yield Difference("The turn", *turns)
    order = [names[name] for name in before.order]
    if before.round == after.round and set(order) == set(after.order) and order != list(after.order):
        yield Difference("The order", ", ".join(order), ", ".join(after.order))
    for key in {**before.options, **after.options}:
        was, now = (state.options.get(key) or "its default" for state in (before, after))
        if was != now:
            yield Difference(f"Option {key}", was, now)
    pending = [_harm_to_land(before, names), _harm_to_land(after, {})]
    if sorted(pending[0]) != sorted(pending[1]):
        yield Difference("To land as the round ends", _only_in(*pending), _only_in(*pending[::-1]))
    if before.title != after.title and before.fight == after.fight:
        yield Difference("The fight's name", before.title, after.title)
    fields = [[described(zone) for zone in state.zones.values()] for state in (before, after)]
    if sorted(fields[0]) != sorted(fields[1]):
        yield Difference("The field", _only_in(*fields), _only_in(*fields[::-1]))
    for key, encounter in (before.encounters | after.encounters).items():
        old, new = (_members(state.encounters.get(key)) for state in (before, after))
        if set(old) != set(new):
            yield Difference(f"Encounter {encounter.name}", _only_in(old, new), _only_in(new, old))


def _harm_to_land(state: State, names: Mapping[str, str]) -> list[str]:
    """Under simultaneous initiative, the board does not show it yet."""
    return [
        f"{harm.damage} damage to {names.get(harm.target, harm.target)}"
        + (" with a critical" if harm.effects else "")
        + "".join(f", {mark.name}" for mark in harm.marks)
        for harm in state.deferred
    ]


def _members(encounter: Encounter | None) -> list[str]:
    members = encounter.members if encounter else ()
    facts = [
        fact
        for each in members
        for fact in (how_many(each), *(f"{each.name} {one}" for one in particulars(each)))
    ]
    facts += (f"zone {described(zone, is_prepared=True)}" for zone in (encounter.zones if encounter else ()))
    return facts or [_ABSENT]


def _turn(state: State, active: str) -> str:
    return turn_name(state.fight, state.round, active).replace(":", ",", 1) + " again" * state.nth


def _facts(rulebook: Rulebook, state: State, combatant: Combatant | None) -> list[str]:
    if combatant is None:
        return [_ABSENT]
    who = status_of(rulebook, state, combatant)
    figures = [f"OB {number(who.ob - who.penalty)}", f"DB {number(who.db)}", f"pool {who.pool}"]
    gear = [f"activity {who.activity}", who.weapon, f"armour {who.armour}"]
    conditions = [text for kind, text in condition_labels(who) if kind not in ("mark", "trait")]
    conditions += map(mark_text, who.marks)
    conditions += filter(None, (who.zone and f"in {who.zone}", engagement_text(who)))
    return [f"{number(who.hp)}/{who.max_hp} hp", who.health, *conditions, *figures, *gear]


def _sheet(who: Combatant) -> list[str]:
    """For a change that the board does not show, such as one of Endurance."""
    return [f"{key} {value}" for key, value in sheet_keys(who.sheet).items()]


def _only_in(facts: list[str], others: list[str]) -> str:
    if others == [_ABSENT]:
        return facts[0]
    return ", ".join((Counter(facts) - Counter(others)).elements())
