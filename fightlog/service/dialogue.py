"""What the prompt and the GM screen ask before a line is carried out, and what an answer makes of it."""

import re
from itertools import dropwhile

from msgspec.structs import replace

from core.engine.dice import MissingDie, with_die
from core.notation import read_effects
from core.queries.actions import Defences
from events.base import Command
from events.combat.attacks import Attack
from events.combat.criticals import CriticalScored
from events.conditions.health import HealthChanged
from events.conditions.recovery import Rest
from events.dice import ENGINE_ROLLS, Faces
from events.errors import Refusal
from events.history import Correction, Fix, Insert, Rewind
from events.text import listed, quote_input
from fightlog.language.naming.groups import Group, groups_in
from fightlog.language.tokens import split, tidy
from fightlog.language.values import read_faces
from fightlog.language.writer import write
from fightlog.results import Defence, Question, Reply
from fightlog.service.commands import do, read_line
from fightlog.service.groups.defenders import defenders
from projections.narration.criticals import too_late
from replay.proposals import propose
from replay.timeline.timeline import Position, Timeline

_DEFENCE = re.compile(r"(?:(?P<pool>[0-9]{1,4})|(?P<all>a|all))?[ ,+]*(?P<shield>s|shield|y|yes)?|n|no|none")


def submit(timeline: Timeline, line: str, *, seen: int | None, request: str) -> Reply | Question:
    head = timeline.head()
    if seen in (None, head.number) and (question := _defence_question(timeline, head, line, {})):
        return question
    return _attempt(timeline, line, seen, request, {})


def answer(timeline: Timeline, question: Question, text: str, *, request: str) -> Reply | Question | None:
    text = text.strip().lower()
    if question.kind == "confirm":
        if text not in ("y", "yes", "n", "no", ""):
            raise Refusal("Answer y or n.")
        return None if "n" in text else do(timeline, question.line, seen=question.seen, request=request)
    head = timeline.head()
    if head.number != question.seen:
        # `do` repeats its reply to a double click, and refuses anything else as stale.
        return do(timeline, question.line, seen=question.seen, request=request)
    command = read_line(timeline, head, question.line)
    chosen = question.defences
    if question.kind == "defence" and isinstance(command, Attack):
        waiting = (
            each for each in defenders(timeline.rulebook, head.state, command) if each[0] not in chosen
        )
        name, held = next(waiting, (command.target, Defences()))
        defence = _defence(held, text)
        if groups_in(command):
            chosen = chosen | {name: defence}
            if further := _defence_question(timeline, head, question.line, chosen):
                return further
        else:
            command = replace(command, pool=defence.pool, shield=defence.shield)
    elif isinstance(command, Command):
        faces = read_faces(text) if text else (ENGINE_ROLLS,)
        command = _with_faces(command, question.slot, question.faces + faces)
    else:
        raise Refusal("That line has no question to answer.")
    return _attempt(timeline, write(command), question.seen, request, chosen)


def _attempt(
    timeline: Timeline, line: str, seen: int | None, request: str, chosen: dict[str, Defence]
) -> Reply | Question:
    """Carry the line out, unless it lacks a die or must be confirmed first."""
    head = timeline.head()
    command = read_line(timeline, head, line) if seen in (None, head.number) else None
    corrects = isinstance(command, Correction | Rewind)
    try:
        if isinstance(command, Rest) and (warning := _deaths_at_rest(timeline, line)):
            return Question("confirm", warning, "Rest all the same?", line, head.number)
        reply = do(
            timeline,
            line,
            dry_run=corrects,
            seen=seen,
            request=request,
            ask=True,
            at_the_table=True,
            defences=chosen,
        )
    except MissingDie as missing:
        if isinstance(command, Command) and _is_for_a_corpse(timeline, command, missing):
            left_to_engine = _with_faces(command, missing.slot, (*missing.faces, ENGINE_ROLLS))
            return _attempt(timeline, write(left_to_engine), seen, request, chosen)
        text, hint = _die_wanted(missing), "Enter lets the engine roll"
        return Question("die", text, hint, line, head.number, missing.slot, missing.faces, chosen)
    if corrects:
        return Question("confirm", "\n".join(reply.lines), "Make this change?", line, head.number)
    return reply


def _deaths_at_rest(timeline: Timeline, line: str) -> str:
    events = do(timeline, line, dry_run=True).events
    doomed = [event.name for event in events if isinstance(event, HealthChanged) and event.health == "dead"]
    if not doomed:
        return ""
    return (
        f"{listed(doomed)} {'is' if len(doomed) == 1 else 'are'} dying, and will not outlive the rest.\n"
        "If help came in time, say no, and type `clear NAME dying` first."
    )


def _is_for_a_corpse(timeline: Timeline, command: Command, missing: MissingDie) -> bool:
    """Whether the die is a critical's, and the dice so far have already killed its target."""
    if missing.continuing:
        return False
    entry = propose(timeline, timeline.head(), command).entry
    step, known = entry.revisions[0] if entry.revisions else entry.as_step(), len(missing.faces)
    # A second weapon's face is asked for later, and may yet replace the one that kills.
    later = dropwhile(lambda roll: roll.slot != missing.slot, step.dice)
    if any(roll.sides == 100 and roll.typed < known for roll in later):
        return False
    criticals = sum(isinstance(event, CriticalScored) for event in step.events)
    return 0 < criticals <= known + len(list(too_late(step.events)))


def _die_wanted(missing: MissingDie) -> str:
    if not missing.faces:
        return f"Roll for {missing.purpose}"
    if missing.continuing:
        return f"{','.join(map(str, missing.faces))} so far. Roll again for {missing.purpose}"
    return f"This blow earns a further critical. Roll for number {len(missing.faces) + 1}"


def _defence_question(
    timeline: Timeline, head: Position, line: str, chosen: dict[str, Defence]
) -> Question | None:
    """None unless the line is an attack that names no defence, on a target that has one to choose."""
    attack = read_line(timeline, head, line)
    if not isinstance(attack, Attack) or attack.pool or attack.shield:
        return None
    if any(re.match(r"(pool|shield)=", token.text.lower()) for token in split(tidy(line))):
        return None  # `pool=0` declines to defend
    if attack.effect:
        read_effects(attack.effect)  # a typing error is refused before anyone is asked
    for name, held in defenders(timeline.rulebook, head.state, attack):
        if name not in chosen:
            has = {f"{held.pool} pool": held.pool, f"a shield ({held.shield})": held.shield}
            ways = {"an amount": held.pool, "s for the shield": held.shield, "a for all": held.pool}
            use = "Use against each attack, while it lasts" if isinstance(attack.actor, Group) else "Use"
            text = f"{name} has {' and '.join(what for what, holds in has.items() if holds)}. {use}"
            hint = f"{', '.join(way for way, holds in ways.items() if holds)}; Enter for none"
            return Question("defence", text, hint, line, head.number, defences=chosen)
    return None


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
