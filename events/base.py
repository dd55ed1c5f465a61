"""What all commands and events share."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, ClassVar, Literal, Self

from msgspec import Struct, field
from msgspec.structs import asdict, replace

from events import syntax
from events.dice import Faces, Roll, Sum
from events.facts import Cause, Wording
from events.references import Name, RollersInjuries, Slot, first_named
from events.syntax import Syntax

RollKey = Annotated[Faces, syntax.faces("the faces rolled at the table, such as 82 or 97,41")]
TotalKey = Annotated[int | None, syntax.total("the sum of an open-ended roll, dice only")]
ModKey = Annotated[int, syntax.modifier("the GM's modifier, or the difficulty")._replace(signed=True)]
ExemptKey = Annotated[
    tuple[int, ...],
    Syntax("numbers", "injuries that don't hinder this roll", low=1, high=999),
    RollersInjuries(),
]
InvokeKey = Annotated[
    tuple[int, ...],
    Syntax("numbers", "permanent injuries whose condition holds", low=1, high=999),
    RollersInjuries(),
]

# How a command stands to an attack just before it. An "effect" is what the GM types for a hit, so it is
# flagged if a correction turns that hit into a miss. An "aside" may come between the two.
AttackRole = Literal["attack", "effect", "aside", "unrelated"]
# Who is told of an event. "party" means the players, provided that it concerns only their own characters.
Visibility = Literal["everyone", "party", "gm"]


def given_fields(struct: Struct) -> dict[str, Any]:
    """Of a command or a group of its keys, where None is "not given"."""
    return {key: value for key, value in asdict(struct).items() if value is not None}


class Command(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="verb"):
    """What the GM asked for. A subclass's tag is its verb, and its docstring is its help."""

    attack_role: ClassVar[AttackRole] = "unrelated"
    fight_role: ClassVar[Literal["starts", "ends"] | None] = None
    rolls_for_each: ClassVar[bool] = False  # so that a slot such as `Aldric` is a combatant's name
    is_for_the_absent: ClassVar[bool] = False  # so that a group includes the dead and those who have left
    naming_key: ClassVar[str] = "name"  # with which its newcomers are called something else
    numbers_on: ClassVar[bool] = False  # its newcomers are never meant to be anyone who is there already
    keeps_spare_roll: ClassVar[bool] = True  # or else a `roll=` that it has no use for is refused
    opposing_dice: ClassVar[tuple[str, ...]] = ()  # the slots that its target rolls

    # Typed dice that have no key of their own: `roll.Aldric=5,7`.
    rolls: dict[Slot, Faces] = field(default_factory=dict)

    @classmethod
    def verb(cls) -> str:
        return str(cls.__struct_config__.tag)

    def subject(self) -> str:
        """The combatant who does it, or else the one whom it is about."""
        return first_named(self)

    def purpose_of(self, roll: Roll) -> tuple[str, str]:
        """Whose roll it is, and its kind. A die that is taken back goes to their next roll of that kind."""
        is_attack = self.attack_role == "attack"
        action = "attack" if is_attack else self.verb()
        if die := roll.die:
            plain = "initiative" if self.rolls_for_each else f"{action} own"
            return die.owner, "recovery" if die.injury else die.test or plain
        name = first_named(self) if roll.slot in self.opposing_dice else self.subject()
        return name, action if roll.slot == "roll" else roll.slot if is_attack else f"{action} {roll.slot}"

    def numbered(self, number: int) -> Self:
        """The command as it is decided, once it is known which entry it will be."""
        return self

    def renumbered(self, renumber: Callable[[int], int]) -> Self:
        """The command in a log where the entries that it names have other numbers."""
        return self

    def unanswered(self) -> Self:
        """Without what the GM may be asked in the middle of it, besides its dice."""
        return self

    def renames(self, former: "Command") -> dict[str, str]:
        """The old and new names of anyone who is called something else, once this replaces `former`."""
        return {}

    def renaming(self) -> dict[str, str]:
        """The old and new names of anyone whom carrying it out renames."""
        return {}

    def prepares(self) -> tuple[str, str] | None:
        """The encounter and the name of a kind of combatant that it prepares."""
        return None

    def following(self, old: tuple[str, str], new: tuple[str, str]) -> "Command":
        """The same command, once such a kind has been corrected to another encounter or name."""
        return self

    def renames_encounter(self) -> tuple[str, str] | None:
        """The old and the new name of an encounter that it renames."""
        return None

    def following_an_encounter(self, old: str, new: str) -> Self:
        """The same command, once the name that an encounter was given has been corrected."""
        is_meant = getattr(self, "encounter", "").casefold() == old.casefold()
        return replace(self, encounter=new) if is_meant else self

    def zone_named(self) -> tuple[str, str] | None:
        """The encounter, if any, and the name of a zone that it adds or changes."""
        return None

    def newcomers(self) -> list[str]:
        """The names of those whom it brings into the fight."""
        return []


class Action(Command, frozen=True, kw_only=True):
    """A command that a combatant carries out."""

    in_any_turn: ClassVar[bool] = False
    is_for_a_friend: ClassVar[bool] = False  # so that its form does not begin with a foe

    actor: Name = ""
    force: Annotated[bool, syntax.flag("override a refusal of turn, activity or stun")] = False
    interrupt: Annotated[bool, syntax.flag("take this as the readied action, out of turn")] = False

    def subject(self) -> str:
        return self.actor or first_named(self)

    def needs_the_turn(self) -> bool:
        """Whether it is taken in the actor's own activation."""
        return not (self.in_any_turn or self.interrupt)


class WithAmounts(Command, frozen=True):
    """A command that rolls only if it is given dice for an amount, or asked to."""

    keeps_spare_roll: ClassVar[bool] = False


class Setting(Command, frozen=True):
    """A command that sets up the table, and so is taken along into a new file."""


class Ordering(Command, frozen=True):
    """A command that can settle the order of a round."""

    rolls_for_each: ClassVar[bool] = True

    def in_order(self, order: Sequence[str]) -> Command:
        """The same kind of command, with the order spelled out and nothing left to the dice."""
        raise NotImplementedError


class Turn(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    round: int
    active: Name
    nth: int = 0  # which of its turns in that round, from 0


class TurnPass(Ordering, frozen=True):
    """A command that passes the turn."""

    order: Annotated[tuple[Name, ...], Syntax("data", "the order of the one round that this begins")] = ()
    # The turn that it reached, remembered so that a correction leaves everyone's turns in place.
    round: int = 0
    reached: Name = ""
    nth: int = 0

    @property
    def turn(self) -> Turn:
        return Turn(self.round, self.reached, self.nth)

    def reaching(self, turn: Turn) -> Self:
        return replace(self, round=turn.round, reached=turn.active, nth=turn.nth)

    def in_order(self, order: Sequence[str]) -> "TurnPass":
        return type(self)(tuple(order))

    def made_in(self, turn_of: str) -> "TurnPass":
        """The command as it is stored, if it was typed in this one's turn."""
        return self

    def is_due(self, now: Turn) -> bool:
        """Whether a correction must carry it out now, even if its turn seems to have been reached."""
        return False

    def passing_on(self) -> "TurnPass":
        """What a correction goes on with, where this once is not enough to reach its turn."""
        return self


# Events can't form cycles, and a long replay is quicker when the collector needn't track them.
class Event(Struct, frozen=True, omit_defaults=True, tag_field="event", gc=False):
    """Something that happened.

    An event that is declared beside its rule puts itself into words, with the members below. Those of this
    package are worded in `projections`.
    """

    visibility: ClassVar[Visibility | None] = None  # until that is decided, the players are told nothing
    adjusts_terms: ClassVar[bool] = False  # `why` cites it beside the earlier sources, and not in their place

    @classmethod
    def tag(cls) -> str:
        return str(cls.__struct_config__.tag)

    def tell(self) -> str:
        """A sentence for the GM, or nothing. The arithmetic of a roll is put in front of it."""
        return ""

    def glimpse(self) -> str:
        """What the players notice when they may not be told in full. It holds no figure of a foe's."""
        return ""

    def is_secret(self) -> bool:
        """Whether the players are kept from it, even if it is about one of their own."""
        return False

    def term_sources(self) -> tuple[tuple[str, str], ...]:
        """The terms that `why` traces to this event from now on, each as a combatant and a term's rule.

        A rule may be followed by a term's note, as in `score Luck`.
        """
        return ()


class CombatantEvent(Event, frozen=True):
    """Something that happened to one combatant, or that one did."""

    name: Name


class Renaming(CombatantEvent, frozen=True):
    """The combatant is called something else from now on, in all that any rule keeps."""

    new: Name


class Removal(CombatantEvent, frozen=True):
    """The combatant is gone from the state and from all that any rule keeps, so its name is free."""


class RollEvent(CombatantEvent, frozen=True):
    """A roll with its itemised terms."""

    sum: Sum


# Each cause is stored with its words at the time, for programs that read exports.
class Advised(Event, tag="advised", frozen=True):
    """Something for the GM to know or rule on."""

    text: Wording
    cause: Cause | None = None


class Overridden(CombatantEvent, tag="overridden", frozen=True):
    """The GM forced a command past a refusal."""

    refusal: Wording
    cause: Cause | None = None
