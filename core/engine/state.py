"""What the events add up to.

Only folds assign to these fields, and each value is replaced, never changed in place: that is what
makes `State.copy` both cheap and safe. A field that holds a combatant's name says so, for `rename`.
"""

from copy import copy
from functools import lru_cache
from typing import Annotated, Any, Generic, Literal, TypeVar

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from core.engine.messages import IS_DEAD, NOBODY_CALLED, RuleRefusal
from core.machines.stun import COLLAPSED
from events.base import Action, Turn
from events.challenges import ChallengeRecord
from events.combat.abilities import Ability
from events.combat.activity import Task
from events.combat.attacks import Harm
from events.combat.order import index_of
from events.conditions.effects import STUN_LEVELS, StunLevel
from events.conditions.health import Health
from events.conditions.marks import Mark, Preset
from events.conditions.recovery import Injury
from events.conditions.stun import StunState
from events.dice import Faces
from events.references import Name, RefersTo, ZoneName
from events.setup.combatants import Figures, Sheet
from events.setup.encounters import Encounter
from events.setup.equipment import AttackTable, CriticalTable, Weapon
from events.setup.field import Zone
from events.text import suggestion

T = TypeVar("T")
S = TypeVar("S", bound=Struct)

FULL_ACTIVITY = 100


class Offer(Struct, frozen=True):
    """A chance to resist, with the pool and footing that a success gives back."""

    pool: int
    prone: bool


class Combatant(Struct, omit_defaults=True):
    name: Name
    sheet: Sheet
    figures: Figures
    weapon: str
    hp: int
    health: Health = "healthy"
    bleed: int = 0
    dying: int = 0
    injuries: tuple[Injury, ...] = ()
    stun: StunState = "none"
    stun_rounds: dict[StunLevel, int] = field(default_factory=dict)
    offer: Offer | None = None
    prone: bool = False
    left: bool = False
    empty: tuple[str, ...] = ()  # weapons that need loading
    last_attacker: Name = ""
    initiative: int | None = None
    task: Task | None = None
    owed: int = 0  # the activity that the task still needs
    marks: tuple[Mark, ...] = ()
    # These end as marks do, but the rules give them, and nobody names or lists them as marks.
    timed: tuple[Mark, ...] = ()  # penalties
    opening: Mark | None = None  # a critical's bonus to its next attack
    # In this fight: whom it has met, by serial, and what they inflict.
    faced: tuple[tuple[int, str], ...] = ()
    traits: tuple[str, ...] = ()  # those of its marks that it came with, as from a roster
    together: Name = ""  # the first of those with whom it shares an initiative roll
    serial: int = 0  # how many were added before it, which tells it from others who have had its name
    met: int = 0  # its place among those whom the players have seen, or 0 until they do
    renumbered: tuple[str, str] | None = None  # its name or alias, and what they call it instead
    bygone: bool = False  # it has been dead or away since before the latest fight began
    # Until the fight ends.
    zone: ZoneName = ""
    came_from: ZoneName = ""  # unless it was placed there
    engaged: tuple[Name, ...] = ()  # each of whom has it in turn
    # The zones that it has moved out of, in the turn with this round and this place among its own.
    passed: tuple[ZoneName, ...] = ()
    passed_in: tuple[int, int] = (0, 0)

    # Until the next round.
    activity: int = FULL_ACTIVITY
    paid: int = 0  # towards the task
    activated: int = 0  # how many of its places in the order the turn has come to
    in_later_turn: bool = False  # the latest of those began no activation
    delayed: Literal["", "plainly", "with an offer"] = ""
    shield_use: str = ""
    shield_arc: str = ""
    facing: ZoneName = ""  # that arc, where the field has given it
    faces_the_unseen: bool = False
    disoriented: bool = False
    initiative_lost: int = 0
    # Until its next activation.
    pool: int = 0
    given_up: int = 0  # the OB that bought the pool
    attacked: bool = False
    area_attack: bool = False
    area_spent: tuple[Mark, ...] = ()  # what that attack used up, and has against each further target
    area_roll: tuple[int, Faces] = (0, ())  # and what it rolled
    charged: bool = False
    readied: str = ""
    # Until the turn passes.
    counter: Name = ""
    moves: int = 0
    moves_target: Name = ""
    # What rules keep about it for themselves: see `RuleState`.
    rule_state: dict[str, str] = field(default_factory=dict)

    @property
    def alive(self) -> bool:
        return self.health != "dead"

    @property
    def collapsed(self) -> bool:
        return self.stun in COLLAPSED

    @property
    def has_fallen(self) -> bool:
        """Dead, senseless or gone, so that it is in nobody's way."""
        return self.health == "dead" or self.left or self.stun in COLLAPSED or self.stun == "unconscious"

    @property
    def worst_counted(self) -> StunLevel | None:
        if self.stun_rounds:
            for level in reversed(STUN_LEVELS):
                if level in self.stun_rounds:
                    return level
        return None


class State(Struct, omit_defaults=True):
    combatants: dict[Name, Combatant] = field(default_factory=dict)
    options: dict[str, str] = field(default_factory=dict)
    weapons: dict[str, Weapon] = field(default_factory=dict)  # the GM's own
    attack_tables: dict[str, AttackTable] = field(default_factory=dict)
    critical_tables: dict[str, CriticalTable] = field(default_factory=dict)
    presets: dict[str, Preset] = field(default_factory=dict)  # the GM's own, by slug
    abilities: dict[str, Ability] = field(default_factory=dict)  # likewise
    # By name, in lower case.
    encounters: Annotated[dict[str, Encounter], RefersTo.ELSEWHERE] = field(default_factory=dict)
    zones: dict[ZoneName, Zone] = field(default_factory=dict)
    added: int = 0  # how many combatants, the retired included
    fight: int = 0  # how many have started
    title: str = ""  # of the latest
    title_is_secret: bool = False
    round: int = 0  # 0 outside a fight
    active: Name = ""
    nth: int = 0  # which of its places in the order the turn is at
    order: tuple[Name, ...] = ()  # this round's
    next_order: tuple[Name, ...] = ()
    order_given: bool = False  # the GM has named the next round's order
    deferred: tuple[Harm, ...] = ()
    challenges: tuple[ChallengeRecord, ...] = ()  # those that have been ruled on too
    # Whether any mark has had a source or a trigger. Until then, no rule need look through everyone for one.
    has_triggers: bool = False
    rule_state: dict[str, str] = field(default_factory=dict)

    @property
    def turn(self) -> Turn:
        return Turn(self.round, self.active, self.nth)

    @property
    def place(self) -> int:
        """The turn's index in the order, or −1 if it is nobody's."""
        if self.nth:
            return index_of(self.order, self.active, self.nth)
        return self.order.index(self.active) if self.active else -1

    def copy(self) -> "State":
        twin = copy(self)
        twin.combatants = {name: who.__copy__() for name, who in self.combatants.items()}  # type: ignore[attr-defined]
        return twin

    def actor_of(self, command: Action) -> Combatant | None:
        """Whoever the command names as acting, or else whoever's turn it is."""
        return self.combatants.get(command.actor or self.active)

    def named(self, name: str) -> Combatant:
        if name not in self.combatants:
            raise NOBODY_CALLED(suggestion(name, self.combatants), name=name)
        return self.combatants[name]

    def living(self, name: str) -> Combatant:
        if refusal := self.not_living(name):
            raise refusal
        return self.combatants[name]

    def not_living(self, name: str) -> RuleRefusal | None:
        if name not in self.combatants:
            return NOBODY_CALLED(suggestion(name, self.combatants), name=name)
        return IS_DEAD(name=name) if self.combatants[name].health == "dead" else None

    def known(self, names: tuple[str, ...]) -> tuple[str, ...]:
        """The names, for a fold that must fail if one of them is nobody's."""
        if not all(map(self.combatants.__contains__, names)):
            raise LookupError(names)
        return names

    def survivors(self) -> list[Combatant]:
        return [who for who in self.combatants.values() if who.alive]


def spliced(items: tuple[T, ...], index: int, *replacement: T) -> tuple[T, ...]:
    """Without the item at `index`, or with another in its place. A fold fails if there is no such item."""
    if not 0 <= index < len(items):
        raise IndexError(index)
    return (*items[:index], *replacement, *items[index + 1 :])


class RuleState(Generic[S]):
    """A frozen struct that one rule keeps on each combatant, or on the fight. Only folds may change it.

    It is held as JSON, so that `State` and its snapshots need to know nothing of the rule.
    """

    def __init__(self, key: str, kind: type[S], *, carried: bool, is_sheet: bool = False) -> None:
        self.key = key
        self.carried = carried or is_sheet
        self.is_sheet = is_sheet
        self._kind = kind

    def of(self, holder: Combatant | State) -> S:
        return self.read(holder.rule_state.get(self.key, "{}"))

    def read(self, text: str) -> S:
        kept: S = _decoded(text, self._kind)
        return kept

    def change(self, holder: Combatant | State, **fields: Any) -> None:
        kept = msgspec.json.encode(replace(self.of(holder), **fields)).decode()
        holder.rule_state = holder.rule_state | {self.key: kept}


@lru_cache(maxsize=1024)
def _decoded(text: str, kind: type[Struct]) -> Any:
    return msgspec.json.decode(text, type=kind)
