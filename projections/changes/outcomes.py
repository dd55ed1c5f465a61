"""How each step's outcome has changed, and what the GM is to be warned of."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import starmap

from core.engine.book import Rulebook
from core.upcaster.comparing import same_events
from events.base import Command, RollEvent
from events.combat.attacks import Attack, AttackResolved, ZoneAttacked
from events.combat.criticals import CriticalScored
from events.combat.turns import InitiativeRolled
from events.dice import Roll
from events.entry import Step, StepPair
from events.setup.encounters import Bring
from events.text import number
from projections.changes.report import NEW_DICE, Changes, Difference
from projections.narration.criticals import without_wounds_to_the_dead
from projections.narration.sentences import verdict
from projections.narration.story import story
from projections.passages import SET_ASIDE, conflict_reason

_FIGURE = re.compile(r"(?<!\w)[−+]?[0-9]+(?!\w)")  # and not the number in a name
_SENTENCE_END = re.compile(r"(?<=\.) ")
_DONE, _DROPPED, _SET_ASIDE, _ABSENT = "done", "dropped", "set aside", "not there"


def subject(step: Step) -> str:
    """What a step is about, in a few words."""
    command = step.command
    actor, target = (getattr(command, key, "") for key in ("actor", "target"))
    if command.verb() == Attack.verb():
        return f"{actor} attacks {target}"
    return " ".join(filter(None, (actor and f"{actor}'s", command.verb(), getattr(command, "name", target))))


def outcome(step: Step | None) -> str:
    """How it came out, in a few words."""
    if step is None or step.dropped:
        return _DROPPED if step else _ABSENT
    if step.conflict:
        return _SET_ASIDE
    parts, is_of_a_zone = [], False
    for event in without_wounds_to_the_dead(step.events):
        if isinstance(event, CriticalScored):
            parts.append(f"{event.severity} critical")
        elif isinstance(event, ZoneAttacked):
            is_of_a_zone = True
        elif isinstance(event, RollEvent) and not isinstance(event, InitiativeRolled):
            victim = f"{event.target} " if is_of_a_zone and isinstance(event, AttackResolved) else ""
            parts.append(f"{victim}{number(event.sum.total)}, {verdict(event)}")
    return ", ".join(parts) or ("nobody there" if is_of_a_zone else _DONE)


def flip(was: Step | None, now: Step | None) -> Difference | None:
    step = now or was
    before, after = outcome(was), outcome(now)
    if was and now and subject(was) != subject(now):
        before = f"{subject(was)}, {before}"
    if not step or before == after:
        return None
    ways = {verdicts(each) for each in (was, now) if each and each.events}
    words = _comes_or_goes(before, after)
    return Difference(subject(step), before, after, step.number, len(ways) > 1, words)


def _comes_or_goes(before: str, after: str) -> str:
    if before == _ABSENT:
        return "inserted" + {_DONE: "", _SET_ASIDE: ", but set aside"}.get(after, f", {after}")
    if before.endswith(_DONE) and after in (_DROPPED, _SET_ASIDE):
        return after
    return "back in the fight" if after == _DONE and before in (_DROPPED, _SET_ASIDE) else ""


def verdicts(step: Step) -> tuple[str, ...]:
    """Which way each roll went, without its figures."""
    rolls = (
        event for event in step.events if isinstance(event, RollEvent) and not isinstance(event, ZoneAttacked)
    )
    return tuple(_FIGURE.sub("", verdict(event)).removeprefix("near ") for event in rolls)


def _retold(rulebook: Rulebook, was: Step, now: Step) -> tuple[str, str]:
    """The sentences that are no longer true of a step, and those that now are."""
    for in_full in (False, True):
        old, new = (
            Counter(_SENTENCE_END.split(" ".join(story(rulebook, step.events, in_full=in_full))))
            for step in (was, now)
        )
        if old != new:
            break
    return " ".join((old - new).elements()), " ".join((new - old).elements())


def _with_former_figures(before: str, after: str) -> str:
    """Of a sentence with other figures: `Bob 191 → 190 (was 192 → 191).`"""
    pairs = [
        each for each in zip(*map(_FIGURE.finditer, (before, after)), strict=True) if each[0][0] != each[1][0]
    ]
    if not pairs:
        return after
    was, end = before[pairs[0][0].start() : pairs[-1][0].end()], pairs[-1][1].end()
    return f"{after[:end]} (was {was}){after[end:]}"


def _difference(rulebook: Rulebook, was: Step | None, now: Step) -> tuple[Difference | None, bool]:
    """Also whether the same happens as before, with other figures."""
    if (flipped := flip(was, now)) or not was or same_events(was, now):
        return flipped, False
    before, after = _retold(rulebook, was, now)
    if not (before or after) and story(rulebook, was.events) != story(rulebook, now.events):
        return Difference(subject(now), "", "", now.number, words="the same, in another order"), False
    if not (before or after):  # only what it records beside its outcome, such as the rest of an edited sheet
        return None, False
    only_figures = _FIGURE.split(before) == _FIGURE.split(after)
    sides = before and f"“{before}”", after and f"“{after}”"
    sentences = zip(_SENTENCE_END.split(before), _SENTENCE_END.split(after), strict=True)
    words = " ".join(starmap(_with_former_figures, sentences)) if only_figures else ""
    return Difference(subject(now), *sides, now.number, words=words), only_figures


def of_correction(rulebook: Rulebook, revised: Iterable[StepPair], by_rules: Mapping[int, Step]) -> Changes:
    """`revised` begins with the corrected step. `by_rules` has what newer rules alone make of any other."""
    pairs = list(revised)
    outcomes = [flip(*pairs[0])]  # the answer tells that step in full besides
    figures: list[Difference | None] = []
    drifted = []
    for was, now in pairs[1:]:
        if was and now.number in by_rules:
            drifted.append(_difference(rulebook, was, by_rules[now.number])[0])
            was = by_rules[now.number]
        difference, only_figures = _difference(rulebook, was, now)
        (figures if only_figures else outcomes).append(difference)
    return Changes(
        tuple(filter(None, outcomes)),
        tuple(filter(None, drifted)),
        flags=tuple(_news(rulebook, pairs)),
        figures=tuple(filter(None, figures)),
        causes={now.number: now.cause.code for _, now in pairs if now.cause},
    )


def _news(rulebook: Rulebook, pairs: list[StepPair]) -> Iterator[tuple[int, str]]:
    """What the GM has not yet been told about each step."""
    rolled: dict[int, list[str]] = {}
    for entry, slot, faces in new_dice(pairs):
        rolled.setdefault(entry, []).append(f"{NEW_DICE} ({slot}): {', '.join(map(str, faces))}.")
    for was, now in pairs:
        known = _warnings(rulebook, was) if was else []
        yield from ((now.number, text) for text in _warnings(rulebook, now) if text not in known)
        if was and was is not pairs[0][0] and (kept := _name_kept(was.command, now.command)):
            yield now.number, f"They are still called {kept}. `fix {now.number} -as` changes that too."
        yield from ((now.number, text) for text in rolled.get(now.number, ()))


def new_dice(pairs: Sequence[StepPair]) -> Iterator[tuple[int, str, list[int]]]:
    """Each roll that the engine had to make: its step, its slot and its new faces."""
    # A round's dice may have come from another step.
    given_up = [
        roll for was, now in pairs if was for roll in was.rolls if roll.die and _new_faces(roll, now.rolls)
    ]
    for was, now in pairs:
        for roll in now.dice:
            if roll.late and (faces := _new_faces(roll, [*(was.rolls if was else ()), *given_up])):
                yield now.number, roll.slot, faces


def _name_kept(former: Command, command: Command) -> str:
    """By those who were brought on, once their kind in the encounter has been given another."""
    return (
        command.called
        if isinstance(former, Bring) and isinstance(command, Bring) and not former.called
        else ""
    )


def _new_faces(roll: Roll, earlier: Iterable[Roll]) -> list[int]:
    known = {face for other in earlier if _is_alike(other, roll) for face in other.engine_faces.items()}
    return [face for place, face in roll.engine_faces.items() if (place, face) not in known]


def _is_alike(one: Roll, other: Roll) -> bool:
    """An injury's die is the same one under any number."""
    if one.die and other.die and one.die.injury and other.die.injury:
        return one.die.owner == other.die.owner
    return one.is_for(other)


def _warnings(rulebook: Rulebook, step: Step) -> list[str]:
    if step.conflict:
        return [f"{SET_ASIDE} {conflict_reason(rulebook, step)}"]
    return [] if step.dropped else [rulebook.wording(flag.cause, flag.text) for flag in step.flags]
