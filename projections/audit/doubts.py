"""What the players may ask about."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from events.combat.attacks import Attack
from events.entry import Step
from events.text import counted
from projections.audit.dice import Run
from projections.passages import Moment
from projections.players.sight import is_seen

Kind = Literal["undone", "redone", "rerolled", "corrected", "overridden"]
_MOST_QUOTED = 6  # outcomes on each side of one doubt


LEFT_OUT = "This covers rolls and harm among those in sight. The rest is left out, in case it was a secret."


class Doubt(Struct, frozen=True):
    kind: Kind
    passage: int  # that now stands where it happened, or else the last; 0 if there is none
    was: list[str] = []  # the outcomes that they had, and no longer have
    now: list[str] = []  # and those that came in their place

    def lines(self) -> list[str]:
        if self.kind == "overridden":
            return self.now
        if self.kind in ("undone", "redone"):
            return [f"{self.kind.capitalize()}: {each}" for each in self.was + self.now]
        if not (self.was or self.now):
            return [f"{self.kind.capitalize()}, with the same result."]
        sides = (("Was", self.was), ("Now", self.now))
        return [f"{self.kind.capitalize()}.", *(f"{side}: {each}" for side, some in sides for each in some)]


class PlayersAudit(Struct, frozen=True):
    """Its fields are the keys of `audit --players --json`."""

    doubts: list[Doubt]
    dice: list[Run]
    foes_rolls: int
    foes_typed: int

    def of_the_dice(self) -> list[str]:
        lines = [*map(str, self.dice)] or ["The party has rolled no d100 yet."]
        if self.foes_rolls:
            rolls = counted(self.foes_rolls, "roll")
            lines.append(f"The foes: the GM typed {self.foes_typed} of the {rolls} that you saw.")
        return lines


def overrides(step: Step, moment: Moment) -> tuple[str, ...]:
    """It goes by what the GM typed, since whether a rule stood in the way may be a secret."""
    command = step.command
    if command.subject() and not is_seen(moment.state, command.subject()):
        return ()
    found = ("The GM forced it.",) if asdict(command).get("force") is True else ()
    if isinstance(command, Attack) and command.damage is not None and is_seen(moment.state, command.target):
        return (*found, "The GM set the damage.")
    return found


def quoted(texts: Sequence[str]) -> list[str]:
    more = len(texts[_MOST_QUOTED:])
    return [*texts[:_MOST_QUOTED], *([f"And {more} more."] if more else [])]
