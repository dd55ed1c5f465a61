"""How each step's outcome has changed, and what the GM is to be warned of."""

import re
from collections.abc import Iterable, Iterator, Mapping

from core.engine.book import Rulebook
from core.upcaster.comparing import same_events
from events.base import Command, Event, RollEvent
from events.combat.attacks import Attack
from events.combat.criticals import CriticalScored
from events.combat.turns import InitiativeRolled
from events.conditions.health import DyingChanged, HealthChanged
from events.dice import Roll
from events.entry import Step, StepPair
from events.setup.encounters import Bring
from events.text import number
from projections.changes.report import NEW_DICE, Changes, Difference
from projections.narration.sentences import verdict
from projections.narration.story import story
from projections.passages import SET_ASIDE, conflict_reason

_FIGURE = re.compile(r"[−+]?[0-9]+")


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
        return "dropped" if step else "not there"
    if step.conflict:
        return "set aside"
    parts = []
    for event in step.events:
        if isinstance(event, CriticalScored):
            parts.append(f"{event.severity} critical")
        elif isinstance(event, RollEvent) and not isinstance(event, InitiativeRolled):
            parts.append(f"{number(event.sum.total)}, {verdict(event)}")
    return ", ".join(parts) or "done"


def flip(was: Step | None, now: Step | None) -> Difference | None:
    step = now or was
    before, after = outcome(was), outcome(now)
    if was and now and subject(was) != subject(now):
        before = f"{subject(was)}, {before}"
    if not step or before == after:
        return None
    verdicts = [_verdicts(each) for each in (was, now) if each and each.events]
    return Difference(subject(step), before, after, step.number, flips=len(set(verdicts)) > 1)


def _verdicts(step: Step) -> tuple[str, ...]:
    rolls = (event for event in step.events if isinstance(event, RollEvent))
    return tuple(_FIGURE.sub("", verdict(event)).removeprefix("near ") for event in rolls)


def _fallen(events: Iterable[Event]) -> Iterator[tuple[str, str]]:
    for each in events:
        if isinstance(each, HealthChanged) and each.health in ("down", "dead"):
            yield each.name, each.health
        elif isinstance(each, DyingChanged) and each.line:
            yield each.name, "dying"


def _falls(was: Step | None, now: Step) -> Iterator[Difference]:
    old, new = dict(_fallen(was.events if was else ())), dict(_fallen(now.events))
    for name in old | new:
        if old.get(name) != new.get(name):
            yield Difference(name, old.get(name, ""), new.get(name, ""), now.number)


def _retold(rulebook: Rulebook, was: Step, now: Step) -> tuple[str, str]:
    """The lines that are no longer true of a step, and those that now are."""
    old, new = story(rulebook, was.events), story(rulebook, now.events)
    if old == new:
        old, new = (story(rulebook, step.events, in_full=True) for step in (was, now))
    return " ".join(line for line in old if line not in new), " ".join(
        line for line in new if line not in old
    )


def _difference(rulebook: Rulebook, was: Step | None, now: Step) -> tuple[Difference | None, bool]:
    """Also whether the same happens as before, with other figures."""
    if (flipped := flip(was, now)) or not was or same_events(was, now):
        return flipped, False
    before, after = _retold(rulebook, was, now)
    if not (before or after):  # only what it records beside its outcome, such as the rest of an edited sheet
        return None, False
    words = before and f"“{before}”", after and f"“{after}”"
    return Difference(subject(now), *words, now.number), _FIGURE.sub("", before) == _FIGURE.sub("", after)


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
        falls=tuple(fall for was, now in pairs for fall in _falls(was, now)),
        causes={now.number: now.cause.code for _, now in pairs if now.cause},
    )


def _news(rulebook: Rulebook, pairs: list[StepPair]) -> Iterator[tuple[int, str]]:
    """What the GM has not yet been told about each step."""
    # A round's dice may have come from another step.
    given_up = [
        roll for was, now in pairs if was for roll in was.rolls if roll.die and _new_faces(roll, now.rolls)
    ]
    for was, now in pairs:
        known = _warnings(rulebook, was) if was else []
        yield from ((now.number, text) for text in _warnings(rulebook, now) if text not in known)
        if was and was is not pairs[0][0] and (kept := _name_kept(was.command, now.command)):
            yield now.number, f"They are still called {kept}. `fix {now.number} -as` changes that too."
        for roll in now.dice:
            if roll.late and (faces := _new_faces(roll, [*(was.rolls if was else ()), *given_up])):
                yield now.number, f"{NEW_DICE} ({roll.slot}): {', '.join(map(str, faces))}."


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
