"""What a line is asked before it is carried out, and what its answers make of its command."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import dropwhile

from msgspec.structs import replace

from core.basics.dying import is_left_to_die
from core.engine.dice import MissingDie, with_die
from core.engine.state import State
from events.base import Command, Event, RollEvent
from events.challenges import Uphold
from events.combat.attacks import Attack
from events.combat.criticals import CriticalScored
from events.conditions.health import DyingChanged, HealthChanged
from events.conditions.recovery import Rest
from events.dice import ENGINE_ROLLS, Faces
from events.errors import Refusal
from events.history import Correction, Fix, Insert, Rewind
from events.setup.combatants import Edit
from events.text import listed
from fightlog.commands.line import Line
from fightlog.commands.reading import read
from fightlog.commands.request import Asked, Request
from fightlog.results import Answers, Question, Reply
from projections.changes.summary import preview
from projections.explanations.needs import to_resist
from projections.narration.criticals import too_late, without_wounds_to_the_dead
from projections.narration.story import story
from replay.proposals import Proposal
from replay.timeline.timeline import Timeline


def with_answers(command: Command, answers: Answers) -> Command:
    if answers.covered and isinstance(command, Attack):
        command = replace(command, covered=answers.covered)
    for slot, faces in answers.dice.items():
        command = _with_faces(command, slot, faces)
    return command


# Confirmation

_CarryOut = Callable[[Request], tuple[Reply, Line]]


def confirm(timeline: Timeline, request: Request, carry_out: _CarryOut) -> None:
    """Ask before a correction, and before a rest or a slip in a sheet that would cost a life."""
    if "confirm" not in request.sender.questions or request.answers.confirmed or request.resumes:
        return
    command = read(timeline, timeline.head(), request.lines[0]) if request.lines else None
    tried = request._replace(dry_run=True)
    if not isinstance(command, Correction | Rewind | Uphold | Rest | Edit):
        return
    try:
        with timeline.seeds.sampled():
            reply, line = _tried(tried, carry_out, with_dice=not isinstance(command, Rest | Edit))
    except (Asked, Refusal) as stop:
        stop.fresh = ()  # they were only samples
        raise
    if isinstance(command, Rest | Edit):
        _warn_of_harm(timeline.head().state, command, reply.events)
    elif reply.changes:  # a challenge may ask for no change
        shown = preview(reply.changes)
        shown = replace(shown, warnings=shown.warnings + line.summary.remarks())
        raise Asked("confirm", "\n".join(reply.lines), "Make this change?", preview=shown)


def _tried(request: Request, carry_out: _CarryOut, *, with_dice: bool) -> tuple[Reply, Line]:
    """No die is asked for on the strength of a sample."""
    if with_dice:
        try:
            return carry_out(request)
        except Asked as asked:
            if not asked.fresh:
                raise
    try:
        return carry_out(request._replace(sender=request.sender._replace(dice=False)))
    except Asked as asked:  # a roll was typed, and is unfinished
        asked.question = replace(asked.question, so_far=()) if asked.fresh else asked.question
        raise


def _warn_of_harm(state: State, command: Rest | Edit, events: tuple[Event, ...]) -> None:
    here, changes = state.combatants, [each for each in events if isinstance(each, HealthChanged)]
    dead = [event.name for event in changes if event.health == "dead"]
    if isinstance(command, Rest):
        if dead := [name for name in dead if command.names or not is_left_to_die(state, here[name])]:
            warning = (
                f"{listed(dead)} {'is' if len(dead) == 1 else 'are'} dying, and will not outlive the rest.\n"
                "If help came in time, cancel, and say so first, as in `clear NAME dying`."
            )
            raise Asked("confirm", warning, "Rest all the same?")
        return
    dead += [each.name for each in events if isinstance(each, DyingChanged) and each.line]
    down = [event.name for event in changes if event.health == "down" and here[event.name].health != "down"]
    if dead or down:
        outcome = f"{listed(dead)} would die" if dead else f"{listed(down)} would go down"
        warning = f"{outcome}, since the hit points already lost stay lost."
        raise Asked("confirm", warning, "Change the sheet all the same?")


# Dice, and what they lead to


def decided(line: Line, command: Command) -> Proposal:
    """A line's only entry, unless it lacks a die, or comes to an either/or critical."""
    sender = line.request.sender
    with line.timeline.seeds.rolled_once():
        while True:
            try:
                proposal = line.decide(command, ask=sender.dice)
                break
            except MissingDie as missing:
                if not ("die" in sender.questions and _is_for_a_corpse(line, command, missing)):
                    raise
                command = _with_faces(command, missing.slot, (*missing.faces, ENGINE_ROLLS))
    if "cover" in sender.questions and isinstance(command, Attack) and not command.covered:
        _ask_for_cover(proposal)
    return line.with_players_checks(command, proposal)


@contextmanager
def asking_for_dice(line: Line) -> Iterator[None]:
    try:
        yield
    except MissingDie as missing:
        if "die" not in line.request.sender.questions:
            raise
        has_rolled = any(isinstance(event, RollEvent) for event in missing.events)
        raise Asked(
            "die",
            _die_wanted(missing),
            "Enter lets the engine roll",
            slot=missing.slot,
            faces=missing.faces,
            sides=missing.sides,
            so_far=tuple(story(line.timeline.rulebook, missing.events, state=missing.state))
            if has_rolled
            else (),
        ).showing(missing.command, missing.fresh) from None


def _is_for_a_corpse(line: Line, command: Command, missing: MissingDie) -> bool:
    """Whether the die is a critical's, and the dice so far have already killed its target."""
    if not missing.is_critical:
        return False
    entry = line.decide(command).entry
    step, known = entry.revisions[0] if entry.revisions else entry.as_step(), len(missing.faces)
    # A second weapon's face is asked for later, and may yet replace the one that kills.
    later = dropwhile(lambda roll: roll.slot != missing.slot, step.dice)
    if any(roll.sides == 100 and roll.typed < known for roll in later):
        return False
    criticals = sum(isinstance(event, CriticalScored) for event in step.events)
    return 0 < criticals <= known + len(list(too_late(step.events)))


def _die_wanted(missing: MissingDie) -> str:
    if missing.sides != 100:
        return f"Roll {'another' if missing.faces else 'a'} d{missing.sides} for {missing.purpose}"
    if not missing.faces:
        return f"Roll for {missing.purpose}"
    if missing.continuing:
        return f"{','.join(map(str, missing.faces))} so far. Roll again for {missing.purpose}"
    return f"This blow earns a further critical. Roll for number {len(missing.faces) + 1}"


def _with_faces(command: Command, slot: str, faces: Faces) -> Command:
    if isinstance(command, Fix | Insert):
        return replace(command, command=with_die(command.command, slot, faces))
    return with_die(command, slot, faces)


def _ask_for_cover(proposal: Proposal) -> None:
    scored = [e for e in without_wounds_to_the_dead(proposal.entry.events) if isinstance(e, CriticalScored)]
    if not (either := [(each, each.effects) for each in scored if each.effects and each.effects.cover]):
        return
    (first, effects), covers = either[0], dict.fromkeys(effects.cover for _, effects in either)
    raise Asked(
        "cover",
        f"Is {first.target} covered, with {listed(covers)}?",
        f"y or n; Enter for {'yes' if effects.covered else 'no'}, by its armour",
        so_far=tuple(f"{each.severity} {each.critical} critical, rolled {each.face}." for each, _ in either),
        covered=effects.covered,
    ).showing(proposal.entry.command, proposal.fresh)


def whether_to_resist(line: Line, so_far: Reply) -> Question:
    return Question(
        "resist",
        f"Roll for {line.stopped_for} to resist",
        "Enter lets the engine roll, n goes on without",
        needs=to_resist(line.timeline.rulebook, line.state, line.stopped_for),
        so_far=tuple(so_far.text.splitlines()),
        name=line.stopped_for,
        entry=line.summary.offers[line.stopped_for],
        is_waiting=True,
    )
