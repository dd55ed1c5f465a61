"""The sentences for prepared encounters, and for those who retire."""

from events.setup.combatants import Retired
from events.setup.encounters import CombatantPrepared, EncounterDiscarded, Prepared
from events.text import a_few
from projections.narration.context import Context
from projections.narration.wording import sheet_in_words

_MOST_NAMED = 20


def how_many(member: Prepared) -> str:
    return f"{member.name} ×{member.count}" if (member.count or 1) > 1 else member.name


def particulars(member: Prepared) -> list[str]:
    marks = (mark.name for mark in member.carried.marks) if member.carried else ()
    where = [f"in {member.zone}"] if member.zone else []
    return [*sheet_in_words(member.sheet), *(["together"] if member.together else []), *marks, *where]


def prepared(event: CombatantPrepared) -> str:
    member = event.prepared
    return f"Prepared for {event.encounter}: {how_many(member)} ({', '.join(particulars(member))})."


def discarded(event: EncounterDiscarded) -> str:
    if event.only:
        return f"The encounter {event.encounter} no longer has {event.only}."
    return f"The encounter {event.encounter} is discarded."


def retired(event: Retired, context: Context) -> str:
    """Those who retire in one step get one sentence."""
    names = [each.name for each in context.every(Retired)]
    if event.name not in names or len(names) == 1:
        return f"{event.name} is retired."
    return f"{a_few(names, _MOST_NAMED)} are retired." if event.name == names[0] else ""
