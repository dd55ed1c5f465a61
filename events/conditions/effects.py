"""What a critical or the GM can inflict."""

from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Struct

from events import syntax
from events.base import AttackRole, Command
from events.facts import Wording
from events.references import Name

StunLevel = Literal["must-parry", "stunned", "no-parry", "downed", "unconscious"]
STUN_LEVELS: tuple[StunLevel, ...] = get_args(StunLevel)  # mildest first


class Effects(Struct, frozen=True, omit_defaults=True, gc=False):
    """Penalties are positive here: the amount that is taken off."""

    hits: int = 0
    stuns: tuple[tuple[StunLevel, int], ...] = ()  # level, rounds
    bleed: int = 0
    injuries: tuple[tuple[int, str], ...] = ()  # penalty, location
    penalties: tuple[tuple[int, int], ...] = ()  # penalty, rounds
    bonus: int = 0
    severed: tuple[str, ...] = ()
    dies: int = 0  # rounds left to live
    dead: bool = False
    location: str = ""
    text: Wording = ""
    # Of one branch of a table's either/or cell: what it turns on, such as a helmet, and which branch it is.
    cover: Wording = ""
    covered: bool = False
    uncovered: "Effects | None" = None  # in a table, the covered branch holds the other one
    doubt: Wording = ""  # what a loaded table's cell may hold that was not understood


class Effect(Command, tag="effect", frozen=True):
    """Apply effects from a book, in our words or in Rolemaster shorthand.

    effect Grub "+5H stunned:2 bleed:2 injury:20:leg"
    """

    attack_role: ClassVar[AttackRole] = "effect"

    name: Annotated[Name, syntax.name("who suffers them")]
    effects: Annotated[str, syntax.text("the effects")]
