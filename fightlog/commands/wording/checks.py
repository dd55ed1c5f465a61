"""The checks that a line forces on seated characters, and the question that asks for them."""

from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import takewhile

from msgspec.structs import replace

from core.basics import skills
from core.engine.dice import Dice, opens_at
from events.base import RollEvent
from events.combat.checks import CheckForced
from events.dice import Face, Roll
from fightlog.commands.request import Asked
from fightlog.results import AskedCheck
from projections.narration.topics.marks import purpose_of
from projections.players.disguise import without_secret_sources
from replay.proposals import Proposal


def checks_for_players(
    proposal: Proposal, place: int, seated: Callable[[], Collection[str]]
) -> Iterator[tuple[AskedCheck, Roll]]:
    """Those that the engine has rolled for a seated character unbidden, in a line's entry at this place."""
    entry = proposal.entry
    typed = Dice(entry.command, seed="")
    rolls = {
        roll.slot: roll for roll in entry.dice if roll.die and roll.die.mark and not typed.given(roll.slot)
    }
    for event in entry.events if rolls else ():
        if (
            isinstance(event, RollEvent)
            and (roll := rolls.get(event.sum.slot))
            and not event.is_secret()
            and event.name in seated()
        ):
            key, what = f"{place}:{roll.slot}", _what(event, proposal, roll)
            skill, opens = roll.die.test if roll.die else "", opens_at(proposal.state)
            yield AskedCheck(key, event.name, what, event.sum.needed or 0, opens, skill), roll


def faces_before(proposal: Proposal, checks: Iterable[Roll]) -> tuple[Face, ...]:
    """The engine's dice that led to these."""
    purposes = {(roll.die.owner, roll.die.test) for roll in checks if roll.die}
    return tuple(takewhile(lambda face: (face.name, face.kind) not in purposes, proposal.fresh))


def _what(event: RollEvent, proposal: Proposal, roll: Roll) -> str:
    """Its source is left out, which spares working out what the players call that."""
    if isinstance(known := without_secret_sources(proposal.state, event), CheckForced):
        return f"{known.what} {purpose_of(replace(known, source=''))}"
    return f"{skills.title(roll.die.test)} to use {roll.die.mark}" if roll.die else ""


def question_of(checks: tuple[AskedCheck, ...]) -> Asked:
    first = checks[0]
    hint = "Enter lets the engine roll" + (", all lets it roll for everyone" if checks[1:] else "")
    return Asked("check", f"Roll {first.name}'s {first.what}", hint, checks=checks, is_waiting=True)
