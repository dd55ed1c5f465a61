"""What the prompt and the GM screen ask before a line is carried out, and what an answer makes of it."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import dropwhile
from typing import Any

from msgspec.structs import replace

from core.basics.dying import is_left_to_die
from core.engine.dice import MissingDie, with_die
from core.engine.state import State
from core.notation import read_effects
from core.queries.actions import Defences
from events.base import Command, RollEvent
from events.challenges import Uphold
from events.combat.attacks import Attack
from events.combat.criticals import CriticalScored
from events.conditions.health import DyingChanged, HealthChanged
from events.conditions.recovery import Rest
from events.dice import ENGINE_ROLLS, Face, Faces
from events.errors import Refusal
from events.history import Correction, Fix, Insert, Rewind
from events.setup.combatants import Edit
from events.setup.settings import remark
from events.text import listed, quote_input
from fightlog.language.naming.groups import Group, groups_in
from fightlog.language.tokens import split, tidy
from fightlog.language.values import read_faces, with_commas
from fightlog.language.writer import write
from fightlog.results import Defence, Kind, Question, Reply
from fightlog.service.commands import is_current, read_line, show_dice, transaction
from fightlog.service.groups.defenders import defenders
from fightlog.service.together import do_together
from projections.changes.summary import preview
from projections.narration.criticals import too_late, without_wounds_to_the_dead
from projections.narration.story import story
from replay.proposals import propose
from replay.timeline.timeline import Position, Timeline

_DEFENCE = re.compile(r"(?:(?P<pool>[0-9]{1,4})|(?P<all>a|all))?[ ,+]*(?P<shield>s|shield|y|yes)?|n|no|none")


def submit(
    timeline: Timeline, line: str, *, seen: int | None, request: str, first: Sequence[str], every_die: bool
) -> Reply | Question:
    head = timeline.head().number
    pending = Question("confirm", "", "", line, head, first=tuple(first), every_die=every_die)
    if not is_current(timeline, head, seen):
        return _carry_out(timeline, replace(pending, seen=seen), request)
    return _defence_question(timeline, pending) or attempt(timeline, pending, request, is_free=seen is None)


def answer(
    timeline: Timeline, question: Question, given: str | Mapping[str, Defence], *, request: str
) -> Reply | Question | None:
    text = given.strip().lower() if isinstance(given, str) else ""
    if question.kind == "confirm":
        is_agreed = _is_yes(text, default=True)
        return attempt(timeline, replace(question, confirmed=True), request) if is_agreed else None
    if not is_current(timeline, timeline.head().number, question.seen):
        return _carry_out(timeline, question, request)
    with before_the_line(timeline, question) as head:
        command = read_line(timeline, head, question.line)
    if question.kind == "defence" and isinstance(command, Attack) and question.held:
        name, held = next(iter(question.held.items()))
        chosen = {name: _defence(held, text)} if isinstance(given, str) else dict(given)
        if groups_in(command):
            pending = replace(question, defences=question.defences | chosen)
            return _defence_question(timeline, pending) or attempt(timeline, pending, request)
        defence = chosen.get(name, Defence())
        command = replace(command, pool=defence.pool, shield=defence.shield)
    elif question.kind == "cover" and isinstance(command, Attack):
        command = replace(command, covered="yes" if _is_yes(text, default=question.covered) else "no")
    elif question.kind == "die" and isinstance(command, Command):
        faces = read_faces(with_commas(text)) if text else (ENGINE_ROLLS,)
        command = _with_faces(command, question.slot, question.faces + faces)
    else:
        raise Refusal("That line has no question to answer.")
    return attempt(timeline, replace(question, line=write(command)), request)


def _is_yes(text: str, *, default: bool) -> bool:
    if text not in ("y", "yes", "n", "no", ""):
        raise Refusal("Answer y or n.")
    return "y" in text if text else default


def _carry_out(timeline: Timeline, pending: Question, request: str) -> Reply:
    """With no more questions. A double click gets its first reply again; if stale, all else is refused."""
    return do_together(timeline, [*pending.first, pending.line], seen=pending.seen, request=request)


@contextmanager
def before_the_line(timeline: Timeline, pending: Question) -> Iterator[Position]:
    """The fight as it would be after the lines that come first. Nothing of them is kept."""
    if not pending.first:
        yield timeline.head()
        return
    with transaction(timeline, dry_run=True):
        do_together(timeline, pending.first)
        yield timeline.head()


def _asking(pending: Question, kind: Kind, text: str, hint: str, **details: Any) -> Question:
    """What an earlier question showed is left behind, and what has been answered is kept."""
    blank = Question(kind, text, hint, pending.line, pending.seen)
    kept = {key: getattr(pending, key) for key in ("first", "every_die", "defences", "waiting", "confirmed")}
    return replace(blank, **kept, **details)


def attempt(
    timeline: Timeline, pending: Question, request: str, *, is_free: bool = False
) -> Reply | Question:
    """Carry the line out, unless it lacks a die or must be confirmed first.

    If it `is_free`, it was not meant for one board, and may follow whatever is written meanwhile.
    """
    if pending.confirmed and not is_current(timeline, timeline.head().number, pending.seen):
        return _carry_out(timeline, pending, request)
    lines = [*pending.first, pending.line]
    do = partial(
        do_together,
        timeline,
        lines,
        seen=None if is_free else pending.seen,
        request=request,
        ask="every die" if pending.every_die else True,
        defences=pending.defences,
    )
    leading = None if pending.confirmed else read_line(timeline, timeline.head(), lines[0])
    if isinstance(leading, Rest | Edit) and (warning := _harm_unforeseen(timeline, leading, lines)):
        return _asking(pending, "confirm", *warning)
    if isinstance(leading, Correction | Rewind | Uphold):
        return _previewed(timeline, pending, request, do)
    with timeline.seeds.rolled_once():
        try:
            tried = do(dry_run=True) if _may_need_cover(timeline, pending) else None
            if not (tried and (question := _cover_question(pending, tried))):
                return do()
        except MissingDie as missing:
            outcome = _die_question(timeline, pending, request, missing)
            return _shown(timeline, outcome, missing.command, missing.fresh)
        except Refusal as refusal:
            if refusal.fresh:  # or the first lines could be tried until their dice suited the last
                show_dice(timeline, timeline.head().number, remark(pending.first[0]), refusal.fresh)
            raise
        with before_the_line(timeline, pending) as head:
            command = read_line(timeline, head, tried.command)
        assert isinstance(command, Command)
        return _shown(timeline, question, command, tried.fresh)


def _shown(
    timeline: Timeline, outcome: Reply | Question, command: Command, fresh: tuple[Face, ...]
) -> Reply | Question:
    """A question gives away the dice that led to it, so they go into the log first, whatever the answer."""
    if isinstance(outcome, Reply) or not fresh or timeline.head().number != outcome.seen:
        return outcome
    show_dice(timeline, outcome.seen, command, fresh)
    return replace(outcome, seen=outcome.seen + 1)


def _previewed(
    timeline: Timeline, pending: Question, request: str, do: Callable[..., Reply]
) -> Reply | Question:
    """The question whether to make a correction. No die is asked for on the strength of a sample."""
    try:
        try:
            reply = do(dry_run=True)
        except MissingDie as missing:
            if not missing.fresh:
                raise
            reply = do(dry_run=True, ask=False)
    except MissingDie as missing:
        missing.events = () if missing.fresh else missing.events
        return _die_question(timeline, pending, request, missing)
    if not reply.changes:  # a challenge that asks for no change
        return _carry_out(timeline, pending, request)
    shown = preview(reply.changes)
    return _asking(pending, "confirm", "\n".join(reply.lines), "Make this change?", preview=shown)


def _may_need_cover(timeline: Timeline, pending: Question) -> bool:
    """Where a group attacks or is attacked, nobody is asked, and each target goes by its armour."""
    tables = timeline.head().state.critical_tables.values()
    if not any(row.effects.uncovered for table in tables for row in table.rows):
        return False
    with before_the_line(timeline, pending) as head:
        command = read_line(timeline, head, pending.line)
    return isinstance(command, Attack) and not (command.covered or groups_in(command))


def _cover_question(pending: Question, tried: Reply) -> Question | None:
    """If the attack comes to an either/or critical. A second click's reply is one that was `written`."""
    events = () if tried.written else without_wounds_to_the_dead(tried.events)
    scored = [each for each in events if isinstance(each, CriticalScored)]
    either = [(each, each.effects) for each in scored if each.effects and each.effects.cover]
    if not either:
        return None
    (first, effects), covers = either[0], dict.fromkeys(effects.cover for _, effects in either)
    return _asking(
        pending,
        "cover",
        f"Is {first.target} covered, with {listed(covers)}?",
        f"y or n; Enter for {'yes' if effects.covered else 'no'}, by its armour",
        so_far=tuple(f"{each.severity} {each.critical} critical, rolled {each.face}." for each, _ in either),
        covered=effects.covered,
    )


def _die_question(
    timeline: Timeline, pending: Question, request: str, missing: MissingDie
) -> Reply | Question:
    with before_the_line(timeline, pending) as head:
        command = read_line(timeline, head, pending.line)
        is_pointless = isinstance(command, Command) and _is_for_a_corpse(timeline, command, missing)
    if is_pointless and isinstance(command, Command):
        left_to_engine = _with_faces(command, missing.slot, (*missing.faces, ENGINE_ROLLS))
        return attempt(timeline, replace(pending, line=write(left_to_engine)), request)
    has_rolled = any(isinstance(event, RollEvent) for event in missing.events)
    return _asking(
        pending,
        "die",
        _die_wanted(missing),
        "Enter lets the engine roll",
        slot=missing.slot,
        faces=missing.faces,
        sides=missing.sides,
        so_far=tuple(story(timeline.rulebook, missing.events)) if has_rolled else (),
    )


def _harm_unforeseen(timeline: Timeline, command: Command, lines: Sequence[str]) -> tuple[str, str] | None:
    """A warning and its question, where a rest or a slip in a sheet would cost a life."""
    state, events = timeline.head().state, do_together(timeline, lines, dry_run=True).events
    here, changes = state.combatants, [each for each in events if isinstance(each, HealthChanged)]
    dead = [event.name for event in changes if event.health == "dead"]
    if isinstance(command, Rest):
        dead = [name for name in dead if command.names or not is_left_to_die(state, here[name])]
        warning = (
            f"{listed(dead)} {'is' if len(dead) == 1 else 'are'} dying, and will not outlive the rest.\n"
            "If help came in time, say no, and type `clear NAME dying` first."
        )
        return (warning, "Rest all the same?") if dead else None
    dead += [each.name for each in events if isinstance(each, DyingChanged) and each.line]
    down = [event.name for event in changes if event.health == "down" and here[event.name].health != "down"]
    outcome = f"{listed(dead)} would die" if dead else f"{listed(down)} would go down"
    warning = f"{outcome}, since the hit points already lost stay lost."
    return (warning, "Change the sheet all the same?") if dead or down else None


def _is_for_a_corpse(timeline: Timeline, command: Command, missing: MissingDie) -> bool:
    """Whether the die is a critical's, and the dice so far have already killed its target."""
    if not missing.is_critical:
        return False
    with timeline.seeds.sampled():
        entry = propose(timeline, timeline.head(), command).entry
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


def undefended_attack(timeline: Timeline, pending: Question) -> tuple[State, Attack] | None:
    """None unless the line is an attack that names no defence."""
    if pending.first and isinstance(read_line(timeline, timeline.head(), pending.first[0]), Correction):
        return None
    with before_the_line(timeline, pending) as head:
        attack = read_line(timeline, head, pending.line)
    if not isinstance(attack, Attack) or attack.pool or attack.shield:
        return None
    if any(re.match(r"(pool|shield)=", token.text.lower()) for token in split(tidy(pending.line))):
        return None  # `pool=0` declines to defend
    if attack.effect:
        read_effects(attack.effect)  # a typing error is refused before anyone is asked
    return head.state, attack


def _defence_question(timeline: Timeline, pending: Question) -> Question | None:
    if not (found := undefended_attack(timeline, pending)):
        return None
    everyone = defenders(timeline.rulebook, *found)
    waiting = {name: held for name, held in everyone if name not in pending.defences}
    return asking_defence(pending, waiting, by_a_mob=isinstance(found[1].actor, Group)) if waiting else None


def asking_defence(pending: Question, waiting: dict[str, Defences], *, by_a_mob: bool) -> Question:
    name, held = next(iter(waiting.items()))
    has = {f"{held.pool} pool": held.pool, f"a shield ({held.shield})": held.shield}
    ways = {"an amount": held.pool, "s for the shield": held.shield, "a for all": held.pool}
    use = "Use against each attack, while it lasts" if by_a_mob else "Use"
    text = f"{name} has {' and '.join(what for what, holds in has.items() if holds)}. {use}"
    hint = f"{', '.join(way for way, holds in ways.items() if holds)}; Enter for none"
    return _asking(pending, "defence", text, hint, held=waiting)


def _defence(held: Defences, text: str) -> Defence:
    if not (choice := _DEFENCE.fullmatch(text)):
        raise Refusal(
            f"{quote_input(text)} is not a defence. Type an amount of pool, s for the shield, or both: 20 s"
        )
    if choice["all"]:
        return Defence(held.pool, bool(held.shield))
    pool = int(choice["pool"] or 0)
    return Defence(pool, bool(choice["shield"] or (pool and held.pool_needs_shield)))


def _with_faces(command: Command, slot: str, faces: Faces) -> Command:
    if isinstance(command, Fix | Insert):
        return replace(command, command=with_die(command.command, slot, faces))
    return with_die(command, slot, faces)
