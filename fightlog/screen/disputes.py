"""The corrections in force, what they have left to be settled, and one step laid open for correcting."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from core.engine.messages import IS_DEAD, NOBODY_CALLED
from core.engine.state import State
from core.queries.actions import defences
from core.rules.setup.challenges import still_open
from events.challenges import ChallengeRecord
from events.combat.attacks import Attack
from events.entry import Step
from events.errors import Refusal
from fightlog.commands.groups.rulings import correction_asked
from fightlog.commands.pipeline import do
from fightlog.language.forms.model import Form
from fightlog.language.forms.remedies import plain
from fightlog.language.grammar import grammar_of
from fightlog.language.writer import write
from fightlog.queries.board import FightScene
from fightlog.queries.corrections import as_a_selection, corrections_made
from fightlog.queries.entries import LONGEST_COMMAND
from fightlog.queries.history.group_lines import group_line_of
from fightlog.screen.forms import of_step, of_steps
from projections.board.labels import turn_name
from projections.board.rows import Row, party_of, rows
from projections.board.status import board
from projections.changes.summary import Preview, preview
from projections.narration.story import story
from projections.passages import conflict_reason, without_bygones
from projections.playback import CorrectionMade
from replay.timeline.timeline import Timeline


class LooseEnd(Struct, frozen=True):
    entry: int
    verb: str
    command: str
    aimed_by: str = ""  # the key that names the one who is no longer there to be aimed at


class Cause(Struct, frozen=True):
    is_conflict: bool  # or else they are effects that were typed for a hit, and are left over
    reason: str
    steps: list[LooseEnd]
    targets: list[str]  # who was there to be aimed at instead


class Disputes(Struct, frozen=True):
    causes: list[Cause]
    corrections: list[CorrectionMade]


class Hearing(Struct, frozen=True):
    """An open challenge, and what upholding it would change."""

    challenge: ChallengeRecord
    seen: int  # the latest entry
    preview: Preview | None
    why_not: str = ""  # the change can't be made


class Correctable(Struct, frozen=True):
    form: Form
    lines: list[str]
    heading: str  # this and the next two are the board right after it
    active: str
    rows: list[Row]
    is_dropped: bool
    is_inserted: bool
    has_dice: bool
    defender: str  # of an attack
    unused_shield: bool
    line: str  # the title of the group's line that it is part of


class WholeLine(Struct, frozen=True):
    """A group's line laid open. Its form has what the members have in common."""

    title: str
    entries: list[int]
    own: str  # the selection that the form corrects
    form: Form
    told: list[str]
    has_dice: bool


def disputes(timeline: Timeline) -> Disputes:
    at = timeline.head().number
    in_force = timeline.in_force(at, including=1)
    causes: dict[object, Cause] = {}
    for step in in_force.revised():
        for key, cause, missing in _causes(timeline, step):
            command = write(step.command)[:LONGEST_COMMAND]
            end = LooseEnd(step.number, step.command.verb(), command, _aimed_by(step, missing))
            cause = causes.setdefault(key, cause)
            cause.steps.append(end)
            if end.aimed_by and not cause.targets:
                cause.targets.extend(_other_targets(timeline.look_up(at, step.number)[0].state, str(missing)))
    return Disputes(list(causes.values()), corrections_made(timeline, at))


def _other_targets(state: State, missing: str) -> list[str]:
    """Those of the same side first."""
    side = state.combatants[missing].sheet.side if missing in state.combatants else None
    present = (who for who in state.survivors() if not who.left)
    return [who.name for who in sorted(present, key=lambda who: who.sheet.side != side)]


def _causes(timeline: Timeline, step: Step) -> Iterator[tuple[object, Cause, object]]:
    """Each with what groups it, and with the name of anyone who is dead or not there."""
    if step.dropped:
        return
    if step.conflict:
        code, name = (step.cause.code, step.cause.values.get("name")) if step.cause else (step.conflict, None)
        missing = name if code in (IS_DEAD.code, NOBODY_CALLED.code) else None
        yield (code, name), Cause(True, conflict_reason(timeline.rulebook, step), [], []), missing
    for flag in step.flags:
        if flag.kind == "follow-up" and not step.conflict:
            attack = flag.cause.values.get("attack") if flag.cause else None
            reason = f"Entry {attack} no longer hits {step.command.subject()}." if attack else flag.text
            yield reason, Cause(False, reason, [], []), None


def _aimed_by(step: Step, missing: object) -> str:
    named: Sequence[str] = [
        each.key
        for each in grammar_of(type(step.command)).positionals
        if each.syntax.kind == "name" and each.value_in(step.command) == missing
    ]
    return named[0] if named else ""


def correctable(timeline: Timeline, number: int) -> Correctable:
    at = timeline.head().number
    provenance, step = timeline.look_up(at, number)
    command, defender, shield = step.command, "", False
    if isinstance(command, Attack) and step.events:
        held = defences(timeline.rulebook, provenance.state, replace(command, force=True))
        defender, shield = command.target, bool(held.shield) and not command.shield
    form = of_step(FightScene(timeline, at, provenance.state), step)
    state = provenance.state
    provenance.follow_step(step)
    return Correctable(
        form,
        story(timeline.rulebook, step.events, state=state),
        turn_name(state.fight, state.round, state.active),
        state.active,
        rows(board(timeline.rulebook, at, without_bygones(state)), party_of(state)),
        step.dropped,
        timeline.log.link(number).is_history,
        bool(step.rolls),
        defender,
        shield,
        line.title if (line := group_line_of(timeline, number)) else "",
    )


def whole_line(timeline: Timeline, number: int) -> WholeLine:
    at = timeline.head().number
    if not (line := group_line_of(timeline, timeline.require(number, lowest=1))):
        raise Refusal(f"Entry {number} is not part of a group's line that is in the fight.")
    scene = FightScene(timeline, at, timeline.look_up(at, line.own[0].number)[0].state)
    return WholeLine(
        line.title,
        [step.number for step in line.steps if not step.dropped],
        as_a_selection(step.number for step in line.own),
        of_steps(scene, line.own),
        [" ".join(story(timeline.rulebook, step.events)) or write(step.command) for step in line.own],
        any(step.rolls for step in line.own),
    )


def hearing(timeline: Timeline, challenge: int) -> Hearing:
    head = timeline.head()
    record = still_open(head.state, challenge)
    try:
        fix = correction_asked(timeline, challenge)
        changes = fix and do(timeline, write(fix), dry_run=True).changes
    except Refusal as refusal:
        return Hearing(record, head.number, None, plain(str(refusal)))
    return Hearing(record, head.number, preview(changes) if changes else None)
