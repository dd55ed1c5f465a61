"""The log's units: entries as written, and steps as they stand in the fight."""

from typing import Annotated, Any, Generic, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from events.base import Turn, TurnPass
from events.combat.turns import RoundBegan
from events.dice import HeldChange, Roll
from events.facts import Cause, Wording
from events.history import C, Drop, E, Fix, HistoryCommand, Insert, Redo, Reroll, Rewind, Show, Undo
from events.references import InjuryOrigin, Name

FORMAT_VERSION = 3
# An entry of a later format does not decode, since a key that was passed over could change its meaning.
KnownFormat = Annotated[int, Meta(le=FORMAT_VERSION)]


class Header(Struct, frozen=True, omit_defaults=True):
    """Row 0, where the hash chain starts."""

    format: int
    created: str
    seed: str  # it tells this fight from all others
    defaults: dict[str, str] = field(default_factory=dict)  # where they are not those of its format


class Flag(Struct, frozen=True, gc=False):
    """Something that a correction did to a step, and that the GM should know."""

    kind: Literal["defence", "follow-up", "order"]
    text: Wording
    cause: Cause | None = None


class Memory(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a step meant when it was played, where a correction has left the fight without a trace of it."""

    # By field: the injuries that the command names, while its numbers don't lead to them all.
    injuries: dict[str, tuple[InjuryOrigin | None, ...]] = field(default_factory=dict)
    # By round: the order that was played, while the rules would not give it.
    orders: dict[int, tuple[Name, ...]] = field(default_factory=dict)
    # Of a pass: who came next in the order, once it has failed to reach its turn.
    successors: tuple[Name, ...] | None = None
    reached: Turn | None = None  # when it was a pass, which it has been corrected not to be
    typed_in: Turn | None = None  # a turn that no pass had reached: a correction had moved play on to it


class Step(Struct, Generic[C, E], frozen=True, omit_defaults=True, gc=False):
    """One command of the fight as it now stands, under the number of the entry that brought it."""

    number: int
    rules: int
    command: C
    dice: tuple[Roll, ...] = ()
    events: tuple[E, ...] = ()
    spare: tuple[Roll, ...] = ()  # dice no longer needed, kept in case they are again
    played: tuple[C, ...] | None = None  # what was carried out, where that is not just `command`
    flags: tuple[Flag, ...] = ()
    conflict: Wording = ""  # why it is no longer legal, if it is not
    dropped: bool = False
    corrected_by: int = 0  # the latest entry that changed this step
    cause: Cause | None = None  # of the conflict
    memory: Memory = Memory()
    seat: str = ""  # as on its entry

    @property
    def rolls(self) -> tuple[Roll, ...]:
        """All that it holds, those in use first."""
        return self.dice + self.spare

    @property
    def usual_round(self) -> int:
        """The round that its dice are for unless they say otherwise; 0 if it does not pass the turn."""
        if not isinstance(self.command, TurnPass):
            return 1 if self.command.fight_role == "starts" else 0
        begun = (event.round for event in reversed(self.events) if isinstance(event, RoundBegan))
        return next(begun, self.command.round)

    def remembering(self, **memory: Any) -> "Step":
        return replace(self, memory=replace(self.memory, **memory))

    def outcome(self) -> "Step":
        """For comparing: without what it keeps for later, or when and by which rules it was decided."""
        return replace(self, rules=0, corrected_by=0, spare=(), memory=Memory())

    def kept_for_later(self) -> tuple[frozenset[Roll], Memory]:
        return frozenset(self.spare), self.memory


StepPair = tuple[Step | None, Step]  # as it stood, unless it is inserted, and as it is now


class Copied(Struct, Generic[C, E], frozen=True, omit_defaults=True, gc=False):
    """What an entry that was merged or salvaged from another log is decided from, besides its command."""

    source: str = ""  # the hash that it first had
    step: Step[C, E] | None = None  # as it was there, without its events
    dice: dict[int, tuple[Roll, ...]] = field(default_factory=dict)  # by step, what a correction rolled there
    draws: int = 0  # how many it made there
    may_conflict: bool = False  # a correction is kept even if its own step is then not legal
    # Of the note that ends a merge: the entry that it went on from, and the entries that were not legal.
    merged_onto: int | None = None
    left_out: tuple[str, ...] = ()
    undone_in: str = ""  # of a `drop` for an entry that the other log had undone: that log's head hash


class Entry(Struct, Generic[C, E], frozen=True, omit_defaults=True, gc=False):
    """One accepted command, with its names resolved, the dice that it used and the events that it caused."""

    number: int
    time: str
    rules: int
    command: C | Undo | Redo | Rewind | Fix[C] | Insert[C] | Drop | Reroll | Show[C]
    events: tuple[E, ...] = ()
    dice: tuple[Roll, ...] = ()
    revisions: tuple[Step[C, E], ...] = ()  # the steps that it makes come out differently
    draws: int = 0  # the engine's draws in force after it
    last_history: int = 0  # the latest history entry before it, so that a reader can skip there
    request: str = ""  # the sender's id for it, so that a double click counts once
    format: KnownFormat = 1  # a file begun in one format may be played on in a later one
    tied: bool = False  # it came from the same line as the entry before it, and is undone with that
    seat: str = ""  # a player made it, from the seat of the character who was then called this
    seed: str = ""  # of the engine's dice in this entry alone, drawn from the operating system
    held: HeldChange | None = None
    last_held: int = 0  # the latest entry that changed the held dice, this one included; 0 if there are none
    copied: Copied[C, E] | None = None
    line_hash: str = ""  # of the request's lines, so that another line under the same id is refused

    @property
    def is_history(self) -> bool:
        return isinstance(self.command, HistoryCommand)

    @property
    def first_rules(self) -> int:
        """The version that it was first played under, in whichever log."""
        return self.copied.step.rules if self.copied and self.copied.step else self.rules

    @property
    def only_shows_dice(self) -> bool:
        return isinstance(self.command, Show)

    def as_step(self) -> Step:
        if self.copied and self.revisions and not self.is_history:  # it may be a conflict, or have spare dice
            return self.revisions[0]
        return Step(self.number, self.rules, self.command, self.dice, self.events, seat=self.seat)


class Conflict(Struct, frozen=True):
    """A command that a correction made illegal. It is set aside until it is legal again."""

    entry: int
    reason: Wording
    cause: Cause | None = None
