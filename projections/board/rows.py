"""The board as the pages draw it: a quiet row for each combatant, with the details kept for a closer look."""

from collections.abc import Collection, Iterable
from string import digits
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from core.basics.options import ALLIES, in_party
from core.engine.state import State
from events.text import signed
from projections.board.labels import (
    Board,
    BoardRow,
    condition_labels,
    gear_text,
    injury_text,
    mark_text,
    on_show,
    share_left,
)
from projections.board.status import CombatantStatus, FoeMark, FoeStatus, PlayersStatus
from projections.narration.topics.marks import stacked

Team = Literal["party", "ally", "foe"]


class Tag(Struct, frozen=True, array_like=True, omit_defaults=True):
    kind: str
    text: str
    detail: str = ""  # the same in full, if there is more to say
    gist: str = ""  # without its numbers, if it has any, for counting those of a mob who share it


class Row(Struct, frozen=True, omit_defaults=True):
    name: str
    side: str
    team: Team
    health: str
    share: float  # of its hit points that is left
    hp: int | None = None  # this and the next two, unless it is a foe on the players' board
    max_hp: int | None = None
    figures: tuple[int, ...] = ()  # OB, DB, pool and activity
    tags: tuple[Tag, ...] = ()
    is_out: bool = False  # fallen or departed, and so folded away
    mob: str = ""  # the name that it shares with others, but for its number
    hidden: bool = False
    left: bool = False
    alias: str = ""  # only on the GM's board
    knows: bool = False  # it has abilities or spells to list
    zone: str = ""
    engaged: tuple[str, ...] = ()
    facing: str = ""  # the zone that its shield faces
    gear: str = ""


def party_of(state: State) -> set[str]:
    return {name for name, who in state.combatants.items() if in_party(state, who)}


def rows(board: Board, party: Collection[str] = (), *, everyone: bool = False) -> list[Row]:
    """In turn order. The players' board shows by itself who is of the party."""
    if isinstance(board, PlayersStatus):
        party = {who.name for who in board.combatants if isinstance(who, CombatantStatus)}
    return [row(who, in_the_party=who.name in party) for who in on_show(board, everyone=everyone)]


def mob_of(name: str) -> str:
    stem = name.rstrip(digits)
    return stem.rstrip() if stem != name else ""


def row(who: BoardRow, *, in_the_party: bool) -> Row:
    team: Team = "party" if in_the_party else "ally" if who.side.casefold() == ALLIES else "foe"
    is_out = who.left or (who.health in ("down", "dead") and team == "foe")
    mob, tags = "" if in_the_party else mob_of(who.name), tuple(_tags(who))
    seen = Row(who.name, who.side, team, who.health, share_left(who), tags=tags, mob=mob, left=who.left)
    if who.zone:  # off the field, being engaged changes nothing
        seen = replace(seen, zone=who.zone, engaged=tuple(who.engaged))
    if isinstance(who, FoeStatus):
        return replace(seen, is_out=is_out)
    return replace(
        seen,
        hp=who.hp,
        max_hp=who.max_hp,
        figures=() if who.health == "dead" else (who.ob, who.db, who.pool, who.activity),
        is_out=is_out or (who.stun.collapsed and not who.stun.resisted and team == "foe"),
        hidden=who.hidden,
        alias=who.alias,
        knows=bool(who.abilities),
        facing=who.facing or "",
        gear=gear_text(who),
    )


def _at_a_glance(mark: FoeMark) -> str:
    """Its rounds, and who gave it."""
    words = stacked(mark.name, mark.stacks) + (f" {mark.rounds}" if mark.rounds else "")
    return f"{words} · {mark.source}" if mark.source else words


def _tags(who: BoardRow) -> Iterable[Tag]:
    short = {mark_text(mark): _at_a_glance(mark) for mark in who.marks}
    names, gists = {mark_text(mark): mark.name for mark in who.marks}, {}
    if isinstance(who, CombatantStatus):
        short |= {
            injury_text(each): f"{each.location or 'injury'} {signed(each.penalty)}" for each in who.injuries
        }
        stun = "collapsed" if who.stun.collapsed else ", ".join(who.stun.rounds)
        gists = {"danger": "dying", "bleed": "bleeding", "stun": stun + " (resisted)" * who.stun.resisted}
    for kind, text in condition_labels(who):
        brief, gist = short.get(text, text), names.get(text) or gists.get(kind, "")
        yield Tag(kind, brief, "" if brief == text else text, "" if gist == brief else gist)
    if isinstance(who, CombatantStatus) and who.penalty and who.health != "dead":
        yield Tag("penalty", f"{signed(who.penalty)} to rolls")
