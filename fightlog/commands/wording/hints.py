"""What a reply adds for the GM who has just typed the line. None of it is stored."""

from collections.abc import Iterable, Iterator, Sequence

from core.basics.introductions import known_as
from core.engine.book import Rulebook
from core.engine.dice import what_was_meant
from core.engine.state import State
from core.modules.armoury.fields import FieldFlashed
from core.queries.actions import attacks_left
from core.rules.marks import presets
from events.base import Advised, Command, Event
from events.combat.attacks import AttackResolved
from events.combat.turns import FightStarted, Join, Next
from events.conditions.marks import MarkPlaced
from events.dice import ENGINE_ROLLS
from events.entry import Entry
from events.setup.combatants import CombatantAdded, Reveal, SheetEdited
from events.text import counted, listed, slug
from fightlog.language.writer import quote, write, write_faces
from projections.checks import results_of_checks
from projections.explanations.slips import nearly, slips
from projections.narration.criticals import without_wounds_to_the_dead
from projections.narration.topics.marks import effects_of


def hints(events: Sequence[Event], state: State) -> list[str]:
    """`state` is the one after the events."""
    return list(
        dict.fromkeys(
            line
            for kind in (
                _failures,
                _shield_from_behind,
                _offer_to_reveal,
                _renumbered,
                _left_behind,
                _flashes,
                _slips,
            )
            for line in kind(events, state)
        )
    )


def advice_given(rulebook: Rulebook, entries: Sequence[Entry]) -> list[str]:
    """A rule's remark is stored and told. What to do about it is only said now."""
    told = (each for entry in entries for each in without_wounds_to_the_dead(entry.events, in_full=False))
    causes = (each.cause for each in told if isinstance(each, Advised) and each.cause)
    return list(
        dict.fromkeys(filter(None, (rulebook.messages[each.code].advice_for(each.values) for each in causes)))
    )


def dice_passed_over(entries: Sequence[Entry]) -> list[str]:
    """Once the engine has rolled, typed faces that don't fit are not refused."""
    used = {(roll.slot.casefold(), roll.faces[: roll.typed]) for entry in entries for roll in entry.dice}
    slots = list(dict.fromkeys(roll.slot for entry in entries for roll in entry.dice))
    return [
        f"{write_faces(faces)} for {slot} does not fit what was rolled here, and was not used in full."
        + ("" if slot.casefold() in dict(used) else f" {what_was_meant(slot, slots)}".rstrip())
        for slot, faces in dict.fromkeys(pair for entry in entries for pair in entry.command.rolls.items())
        if ENGINE_ROLLS not in faces and (slot.casefold(), faces) not in used
    ]


def attacks_passed_up(command: Command, before: State) -> list[str]:
    who = before.combatants.get(before.active)
    if not (isinstance(command, Next) and who and (left := attacks_left(before, who))):
        return []
    return [f"{who.name} still had {counted(left, 'attack')} to make."]


def _failures(events: Sequence[Event], state: State) -> Iterator[str]:
    failed, passed = results_of_checks(events)
    if failed:
        yield f"Failed, {len(failed)} of {len(failed) + len(passed)}: {listed(failed)}."


def _shield_from_behind(events: Iterable[Event], state: State) -> Iterator[str]:
    for each in events:
        if isinstance(each, AttackResolved) and {"rear", "shield"} <= {term.rule for term in each.sum.terms}:
            yield f"{each.target}'s shield was counted against an attack from the rear."


def _offer_to_reveal(events: Iterable[Event], state: State) -> Iterator[str]:
    names = (name for each in events if isinstance(each, AttackResolved) for name in (each.name, each.target))
    if hidden := [name for name in dict.fromkeys(names) if state.combatants[name].sheet.hidden]:
        command = write(Reveal(tuple(hidden)))
        yield f"{listed(hidden)} {'are' if hidden[1:] else 'is'} still hidden. `{command}` tells the players."


def _renumbered(events: Iterable[Event], state: State) -> Iterator[str]:
    sheets = (each for each in events if isinstance(each, CombatantAdded | SheetEdited))
    appear = (each for each in sheets if isinstance(each, CombatantAdded) or each.changes.hidden is False)
    for who in (state.combatants[each.name] for each in appear):
        if who.renumbered and known_as(who) != who.name:
            yield f"The players know {who.name} as {known_as(who)}: they count only those they have seen."


def _left_behind(events: Iterable[Event], state: State) -> Iterator[str]:
    if any(isinstance(event, FightStarted) for event in events):
        for who in state.combatants.values():
            if who.left and not who.bygone:
                yield f"{who.name} has left, and is still out. `{write(Join(who.name))}` brings them back."


def _flashes(events: Iterable[Event], state: State) -> Iterator[str]:
    for each in events:
        if isinstance(each, FieldFlashed) and each.lit:
            yield f"Name them with `flash {quote(each.name)}`."


def _slips(events: Sequence[Event], state: State) -> Iterator[str]:
    """Any word can name a mark, so a misspelt one is accepted, and does nothing."""
    labels = (each.mark for each in events if isinstance(each, MarkPlaced) and not effects_of(each.mark))
    for name in {mark.name: None for mark in labels}:
        known = presets.in_play(state)
        if slug(name) not in known and (meant := nearly(slug(name), known)):
            yield f"{name} has no preset, so it is only a label. Did you mean {known[meant].name}?"
    yield from slips(events, state)
