"""Settling a dispute: one entry laid open, the replay, and the corrections in force."""

from msgspec import Struct

from fightlog.fight import Fight
from fightlog.queries.history.playback import ReplayPage
from fightlog.screen.disputes import Correctable, Disputes, Hearing, WholeLine
from fightlog.web.routing.decoding import Number
from projections.explanations.explanation import Explanation


class EntryShown(Struct):
    step: Correctable
    explanation: Explanation


class Parried(Struct):
    limit: int  # of the OB that could have been given up
    lines: list[str]  # that would give up the amount, if one was asked for


def entry(fight: Fight, number: Number) -> EntryShown:
    return EntryShown(fight.screen().correctable(number), fight.history().explain(number))


def whole_line(fight: Fight, number: Number) -> WholeLine:
    return fight.screen().whole_line(number)


def passages(fight: Fight, count: Number = 100) -> dict[int, int]:
    return fight.history().passage_numbers(count)


def parried(fight: Fight, number: Number, amount: Number | None = None) -> Parried:
    lines = [] if amount is None else fight.screen().had_parried(number, amount)
    return Parried(fight.screen().parry_limit(number), lines)


def hearing(fight: Fight, number: Number) -> Hearing:
    return fight.screen().hearing(number)


def playback(fight: Fight, entry: Number | None = None, chapter: Number | None = None) -> ReplayPage:
    return fight.history().playback(entry=entry, chapter=chapter)


def in_force(fight: Fight) -> Disputes:
    return fight.screen().disputes()
