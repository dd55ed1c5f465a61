"""Which blow a wound came from. It may land later, or be the GM's word in the entries after the attack."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from core.basics.options import INITIATIVE
from core.basics.weapons import weapons
from events.base import Event
from events.combat.attacks import AttackResolved, FinishingBlowStruck
from events.combat.criticals import CriticalScored
from events.combat.turns import FightEnded, RoundBegan, TurnReached
from events.conditions.health import DamageTaken, HealthChanged
from events.conditions.marks import MarkActed
from events.setup.equipment import Weapon
from projections.narration.criticals import too_late
from projections.passages import Audience, Moment
from projections.players.sight import UNSEEN


@dataclass(eq=False)
class Hit:
    entry: int
    attacker: str
    target: int  # its serial number
    weapon: Weapon | None  # None for a finishing blow
    criticals: list[CriticalScored] = field(default_factory=list)


class Hits:
    """Give it each moment. It holds the hits that can still be having their effect."""

    def __init__(self, audience: Audience) -> None:
        self._audience = audience
        self._open: list[Hit] = []
        self._have_landed = False

    def add(self, moment: Moment) -> list[Hit]:
        """Those of this step."""
        events, state = moment.step.events, moment.state
        lands_later = INITIATIVE.of(state) == "simultaneous"
        if self._have_landed or (not lands_later and _has(events, TurnReached, FightEnded)):
            self._open = []
        self._have_landed = _has(events, RoundBegan, FightEnded) or not state.round
        new: list[Hit] = []
        for event in events:
            if isinstance(event, CriticalScored) and new and not any(event is e for e in too_late(events)):
                new[-1].criticals.append(event)
            elif isinstance(event, AttackResolved | FinishingBlowStruck) and (
                hit := self._hit(moment, event)
            ):
                new.append(hit)
        self._open += new
        return new

    def _hit(self, moment: Moment, event: AttackResolved | FinishingBlowStruck) -> Hit | None:
        state, sees = moment.state, self._audience.sees
        if not sees(state, event.target) or (isinstance(event, AttackResolved) and event.result != "hit"):
            return None
        weapon = weapons(state).get(event.weapon) if isinstance(event, AttackResolved) else None
        attacker = event.name if sees(state, event.name) else UNSEEN
        return Hit(moment.step.number, attacker, state.combatants[event.target].serial, weapon)

    def latest_on(self, serial: int, attacker: str = "") -> Hit | None:
        hits = (hit for hit in reversed(self._open) if hit.target == serial)
        return next((hit for hit in hits if attacker in ("", hit.attacker)), None)


def _has(events: tuple[Event, ...], *kinds: type[Event]) -> bool:
    return any(isinstance(event, kinds) for event in events)


def ailment(events: Sequence[Event], name: str) -> str:
    """What took someone down or further under in a step, if it was `bleeding` or a mark."""
    found = mark = ""
    falls = any(isinstance(e, HealthChanged) and (e.name, e.health) == (name, "down") for e in events)
    for event in events:
        if isinstance(event, MarkActed) and event.name == name:
            mark = event.mark
        elif isinstance(event, DamageTaken) and event.name == name:
            cause, mark = mark or (event.cause if event.cause == "bleeding" else ""), ""
            found = cause if falls or event.hp <= 0 else ""
    return found
