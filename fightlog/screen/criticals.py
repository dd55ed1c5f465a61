"""The criticals from a GM's own table whose words wait to be read, with a tap for each usual meaning."""

from msgspec import Struct

from core.engine.state import State
from core.rules.conditions.settling import KNOCKED_OUT, OpenCritical, to_be_read
from events.conditions.effects import Effects
from events.text import counted, listed, signed

_INJURIES = (10, 25, 50)
_ANSWERS = [
    ("Dead", "dead"),
    ("Unconscious", f"unconscious:{KNOCKED_OUT}"),
    *((f"Injury {signed(-penalty)}", f"injury:{penalty}") for penalty in _INJURIES),
]


class CriticalToRead(Struct, frozen=True):
    name: str  # who suffered it
    cell: str  # as `settle` names it
    title: str
    text: str
    applied: str
    doubt: str
    answers: list[tuple[str, str]]  # each button's label, and its effects


def criticals_to_read(state: State) -> list[CriticalToRead]:
    """The latest first."""
    found = [(who.name, each) for who in state.survivors() for each in reversed(to_be_read(who))]
    found.sort(key=lambda pair: (pair[1].is_of_last_round, -pair[1].turn))
    return [_card(*each) for each in found]


def _card(name: str, critical: OpenCritical) -> CriticalToRead:
    effects = critical.effects
    title = f"{critical.severity} {critical.table} critical, rolled {critical.face}"
    return CriticalToRead(
        name, critical.cell, title, effects.text, in_words(effects), effects.doubt, _ANSWERS
    )


def in_words(effects: Effects) -> str:
    parts = [
        effects.hits and counted(effects.hits, "hit"),
        *(f"{level} for {counted(rounds, 'round')}" for level, rounds in effects.stuns),
        effects.bleed and f"bleeding {effects.bleed}",
        *(f"an injury of {signed(-penalty)}" for penalty, _ in effects.injuries),
        *(f"{signed(-penalty)} for {counted(rounds, 'round')}" for penalty, rounds in effects.penalties),
        effects.bonus and f"{signed(effects.bonus)} to the attacker",
        *(f"a lost {limb}" for limb in effects.severed),
        effects.dies and f"death in {counted(effects.dies, 'round')}",
    ]
    return listed(str(part) for part in parts if part) or "nothing"
