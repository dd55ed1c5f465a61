"""What the players' audit may repeat of a passage once it has been taken back.

The GM may have taken it back because it let a secret slip, perhaps before anyone was looking. So only rolls
and harm are repeated, in words that hold nothing of the GM's but names and the prose of criticals.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from core.engine.state import State
from events.base import Event, RollEvent
from events.combat.attacks import AttackResolved, ZoneAttacked
from events.combat.checks import CheckForced
from events.combat.criticals import CriticalScored
from events.combat.turns import InitiativeRolled
from events.conditions.health import BleedingChanged, DamageTaken, DyingChanged, Healed, HealthChanged
from events.conditions.recovery import Injured
from events.conditions.stun import StunApplied, StunChanged
from events.entry import Step
from events.references import names_in
from events.text import signed
from projections.narration.sentences import verdict
from projections.narration.wording import faces
from projections.passages import Moment
from projections.players.account import Players
from projections.players.sentences import Glimpse, attack_in_brief
from projections.players.sight import UNSEEN, is_known, is_seen
from projections.players.turns import passes_the_turn

_LOOKS = {each.tag() for each in (HealthChanged, StunChanged, DyingChanged, BleedingChanged)}  # of a foe


class Outcome(NamedTuple):
    text: str
    names: frozenset[str]  # that are in it

    def renamed(self, names: Mapping[str, str]) -> str:
        any_of_them = "|".join(map(re.escape, sorted(self.names, key=len, reverse=True)))
        return re.sub(rf"(?<!\w)(?:{any_of_them})(?!\w)", lambda old: names.get(old[0], old[0]), self.text)


def outcome_of(players: Players, step: Step, moment: Moment) -> Outcome | None:
    """`moment` is the players' own of that step. What a pass brings only follows from other steps."""
    if passes_the_turn(step):
        return None
    state, events = moment.state, moment.step.events
    is_an_attack = any(isinstance(each, AttackResolved) for each in events)
    rolls = [said for each in events if (said := _roll(state, each, step))]
    criticals = (each for each in events if isinstance(each, CriticalScored))
    named = frozenset(each.target for each in criticals if is_seen(state, each.target))
    rolls += (Outcome(text, named) for tag, text in players.sentences(moment) if tag == CriticalScored.tag())
    # An attack's own sentence has its damage.
    harms = (e for e in events if not (is_an_attack and isinstance(e, DamageTaken) and e.cause != "critical"))
    if not (told := [*rolls, *filter(None, (_harm(state, each) for each in harms))]):
        return None
    return Outcome(" ".join(each.text for each in told), frozenset().union(*(each.names for each in told)))


def _roll(state: State, event: Event, step: Step) -> Outcome | None:
    if isinstance(event, AttackResolved) and is_seen(state, event.target):
        text, attacker = attack_in_brief(state, event), event.name if is_seen(state, event.name) else UNSEEN
        return Outcome(f"S{text[1:]}" if attacker == UNSEEN else text, frozenset((attacker, event.target)))
    if is_the_partys_roll(state, event) and isinstance(event, RollEvent) and event.sum.faces:
        what = "initiative" if isinstance(event, InitiativeRolled) else step.command.verb()
        what = "forced check" if isinstance(event, CheckForced) else what  # the GM's verb may be a secret
        has_a_verdict = not isinstance(event, InitiativeRolled | ZoneAttacked) and all(
            is_known(state, n) for n in names_in(event)
        )
        result = f": {verdict(event)}" if has_a_verdict else ""
        return Outcome(f"{event.name} rolls {faces(event.sum)} ({what}){result}.", frozenset([event.name]))
    return None


def is_the_partys_roll(state: State, event: Event) -> bool:
    """They are told of no roll against someone hidden."""
    is_theirs = isinstance(event, RollEvent) and is_known(state, event.name)
    return is_theirs and all(is_seen(state, name) for name in names_in(event))


def _harm(state: State, event: Event) -> Outcome | None:
    match event:
        case Glimpse(name=name) if event.stands_for in _LOOKS:
            words = event.words
        case DamageTaken(name=name):
            words = f"takes {event.amount} damage"
        case Healed(name=name):
            words = f"regains {event.amount} hit points"
        case HealthChanged(name=name, health="dead"):
            words = "is dead"
        case DyingChanged(name=name) if event.rounds:
            words = "is dying"
        case Injured(name=name):
            words = f"takes an injury of {signed(-event.injury.original)}"
        case StunApplied(name=name):
            words = "takes a stun"
        case BleedingChanged(name=name):
            words = f"bleeds {abs(event.change)} {'more' if event.change > 0 else 'less'}"
        case _:
            return None
    is_told = is_seen(state, name) if isinstance(event, Glimpse) else is_known(state, name)
    return Outcome(f"{name} {words}.", frozenset([name])) if is_told else None
