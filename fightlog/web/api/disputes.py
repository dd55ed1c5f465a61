"""Settling a dispute: one entry laid open, the replay, and the corrections in force."""

from msgspec import Struct

from fightlog.fight import Fight
from fightlog.queries.history.playback import ReplayPage
from fightlog.screen.disputes import Correctable, Disputes, Hearing
from fightlog.web.api.decoding import Number
from projections.explanations.explanation import Explanation


class WhichEntry(Struct):
    number: Number


class EntryShown(Struct):
    step: Correctable
    explanation: Explanation


class ParryWanted(WhichEntry):
    amount: Number | None = None


class Parried(Struct):
    limit: int  # of the OB that could have been given up
    lines: list[str]  # that would give up the amount, if one was asked for


class WhichChapter(Struct):
    entry: Number | None = None
    chapter: Number | None = None


def entry(fight: Fight, asked: WhichEntry) -> EntryShown:
    return EntryShown(fight.screen().correctable(asked.number), fight.history().explain(asked.number))


def parried(fight: Fight, asked: ParryWanted) -> Parried:
    lines = [] if asked.amount is None else fight.screen().had_parried(asked.number, asked.amount)
    return Parried(fight.screen().parry_limit(asked.number), lines)


def hearing(fight: Fight, asked: WhichEntry) -> Hearing:
    return fight.screen().hearing(asked.number)


def playback(fight: Fight, asked: WhichChapter) -> ReplayPage:
    return fight.history().playback(entry=asked.entry, chapter=asked.chapter)


def in_force(fight: Fight) -> Disputes:
    return fight.screen().disputes()
