"""What all commands and events share."""

from typing import Annotated

from msgspec import Struct, field

from events import syntax
from events.dice import Faces, Sum
from events.syntax import Syntax

RollKey = Annotated[Faces, syntax.faces("the faces rolled at the table, such as 82 or 97,41")]
TotalKey = Annotated[int | None, syntax.modifier("the sum of an open-ended roll, dice only")]
ModKey = Annotated[int, syntax.modifier("the GM's modifier, or the difficulty")]
ExemptKey = Annotated[
    tuple[int, ...], Syntax("numbers", "injuries that don't hinder this roll", low=1, high=999)
]
InvokeKey = Annotated[
    tuple[int, ...], Syntax("numbers", "permanent injuries whose condition holds", low=1, high=999)
]


class Command(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="verb"):
    """What the GM asked for. A subclass's tag is its verb, and its docstring is its help."""

    # Typed dice that have no key of their own, by slot: `roll.Aldric=5,7`.
    rolls: dict[str, Faces] = field(default_factory=dict)

    @classmethod
    def verb(cls) -> str:
        return str(cls.__struct_config__.tag)


class Action(Command, frozen=True, kw_only=True):
    """A command that a combatant carries out."""

    actor: str = ""
    force: Annotated[bool, syntax.flag("override a refusal of turn, activity or stun")] = False
    interrupt: Annotated[bool, syntax.flag("take this as the readied action, out of turn")] = False


class Setting(Command, frozen=True):
    """A command that sets up the table, and so is taken along into a new file."""


# Events can't form cycles, and a long replay is quicker when the collector needn't track them.
class Event(Struct, frozen=True, omit_defaults=True, tag_field="event", gc=False):
    """Something that happened."""

    @classmethod
    def tag(cls) -> str:
        return str(cls.__struct_config__.tag)

    def tell(self) -> str:
        """A rule module's event puts itself into a sentence. The story adds any arithmetic."""
        return ""

    def tell_players(self) -> str:
        """The same for the players, with no figure of a foe's. An empty one keeps it from them."""
        return ""

    def term_sources(self) -> tuple[tuple[str, str], ...]:
        """Whose terms of which rule come from a module's event from now on, for `why` to point to."""
        return ()


class CombatantEvent(Event, frozen=True):
    """Something that happened to one combatant, or that one did."""

    name: str


class RollEvent(CombatantEvent, frozen=True):
    """A roll with its itemised terms."""

    sum: Sum


class Advised(Event, tag="advised", frozen=True):
    """Something for the GM to know or rule on."""

    text: str


class Overridden(CombatantEvent, tag="overridden", frozen=True):
    refusal: str
