"""What the players notice of a foe's condition: how it looks afterwards, and nothing of the way there.

Whether the blow or its critical took a foe past a threshold depends on its hit points, so a run of events
is told as one change of look.
"""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from core.basics.dying import is_lingering
from core.engine.state import Combatant
from core.machines.health import LEVELS
from events.base import Event
from events.combat.activity import FootingChanged
from events.conditions.health import BleedingChanged, DamageTaken, DyingChanged, Healed, HealthChanged
from events.conditions.health import Health as HealthLevel
from events.conditions.recovery import Injured, Injury
from events.conditions.stun import StunChanged
from events.setup.combatants import WoundsCarried
from projections.narration.topics.conditions import STUN_STATES
from projections.players.board import apparent_stun

CHANGES_A_LOOK = (
    BleedingChanged,
    DamageTaken,
    DyingChanged,
    FootingChanged,
    Healed,
    HealthChanged,
    Injured,
    StunChanged,
    WoundsCarried,
)
_WORSE = {"grave": "gravely wounded"}
_BETTER = {
    "healthy": "looks healthy again",
    "hurt": "looks better (still hurt)",
    "wounded": "looks better (still wounded)",
    "grave": "looks better (still gravely wounded)",
    "down": "is alive after all",
}
_STUN = STUN_STATES | {"resisting": "fights off the stun", "no-parry": "is too stunned to parry"}


class Look(Struct):
    health: HealthLevel = "healthy"
    stun: str = "none"
    bleeding: bool = False
    prone: bool = False
    lingering: bool = False
    new_injuries: tuple[Injury, ...] = ()

    @classmethod
    def of(cls, who: Combatant | None) -> "Look":
        return cls(who.health, who.stun, who.bleed > 0, who.prone, is_lingering(who)) if who else cls()

    def after(self, events: Iterable[Event]) -> "Look":
        look = Look(self.health, self.stun, self.bleeding, self.prone, self.lingering)
        for event in events:
            match event:
                case HealthChanged():
                    look.health = event.health
                case StunChanged():
                    look.stun = event.state
                case BleedingChanged():
                    look.bleeding = event.bleed > 0
                case WoundsCarried():
                    look.bleeding = event.carried.bleed > 0
                case DyingChanged():
                    look.lingering = event.of_hits > 0
                case FootingChanged():
                    look.prone = event.prone
                case Injured():
                    look.new_injuries += (event.injury,)
        return look


def changes(was: Look, now: Look) -> Iterator[tuple[type[Event], str]]:
    """Each kind of change, with the words that follow the foe's name."""
    if now.health == "dead":
        if was.health != "dead":
            yield HealthChanged, "is dead"
        return
    for words, severed in (("is injured", False), ("loses a limb", True)):
        if places := dict.fromkeys(each.location for each in now.new_injuries if each.severed == severed):
            where = ", ".join(filter(None, places))
            yield Injured, f"{words} ({where})" if where else words
    if now.health != was.health:
        worse = LEVELS.index(now.health) > LEVELS.index(was.health)
        yield HealthChanged, f"is {_WORSE.get(now.health, now.health)}" if worse else _BETTER[now.health]
    if apparent_stun(now.stun) != apparent_stun(was.stun):
        comes_round = now.stun == "none" and apparent_stun(was.stun) == "unconscious"
        yield StunChanged, "comes round" if comes_round else _STUN[now.stun]
    if now.lingering != was.lingering:
        yield DyingChanged, "is dying" if now.lingering else "is no longer dying"
    if now.bleeding != was.bleeding:
        yield BleedingChanged, "is bleeding" if now.bleeding else "stops bleeding"
    falls_anyway = apparent_stun(now.stun) in ("downed", "unconscious") and now.stun != was.stun
    if now.prone != was.prone and not (now.prone and falls_anyway):
        yield FootingChanged, "is prone" if now.prone else "stands up"
