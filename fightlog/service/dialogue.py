"""What the prompt and the GM screen ask before a line is carried out, and what an answer makes of it."""

import re
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from core.engine.dice import MissingDie, with_die
from events.base import Command
from events.combat.attacks import Attack
from events.dice import ENGINE_ROLLS, Faces
from events.errors import Refusal
from events.history import Correction, Fix, Insert, Rewind
from events.text import quote_input
from fightlog.fight import Fight
from fightlog.language.reader import read
from fightlog.language.tokens import split, tidy
from fightlog.language.values import read_faces
from fightlog.language.writer import write
from fightlog.service.reply import Reply
from projections.board.defences import defences

_DEFENCE = re.compile(r"(?:(?P<pool>[0-9]{1,4})|(?P<all>a|all))?[ ,+]*(?P<shield>s|shield|y|yes)?|n|no|none")


class Question(Struct, frozen=True):
    kind: Literal["defence", "die", "confirm"]
    text: str
    hint: str
    line: str
    seen: int  # the entry that was the latest when it was asked
    slot: str = ""
    faces: Faces = ()


def submit(fight: Fight, line: str, *, seen: int | None = None, request: str = "") -> Reply | Question:
    head = fight.timeline.head().number
    if seen in (None, head) and (question := _defence_question(fight, line, head)):
        return question
    return _attempt(fight, line, seen, request)


def answer(fight: Fight, question: Question, text: str, *, request: str = "") -> Reply | Question | None:
    """None if a correction is turned down. After a Refusal, the question can be answered again."""
    text = text.strip().lower()
    if question.kind == "confirm":
        if text not in ("y", "yes", "n", "no", ""):
            raise Refusal("Answer y or n.")
        return None if "n" in text else fight.do(question.line, seen=question.seen, request=request)
    if fight.timeline.head().number != question.seen:  # a double click, or a stale question
        return fight.do(question.line, seen=question.seen, request=request)
    command = read(question.line, fight.scene())
    if question.kind == "defence" and isinstance(command, Attack):
        command = _defended(fight, command, text)
    elif isinstance(command, Command):
        faces = read_faces(text) if text else (ENGINE_ROLLS,)
        command = _with_faces(command, question.slot, question.faces + faces)
    else:
        raise Refusal("That line has no question to answer.")
    return _attempt(fight, write(command), question.seen, request)


def _attempt(fight: Fight, line: str, seen: int | None, request: str) -> Reply | Question:
    head = fight.timeline.head().number
    corrects = seen in (None, head) and isinstance(read(line, fight.scene()), Correction | Rewind)
    try:
        reply = fight.do(line, dry_run=corrects, seen=seen, request=request, ask=True)
    except MissingDie as missing:
        text = _die_wanted(missing)
        return Question("die", text, "Enter lets the engine roll", line, head, missing.slot, missing.faces)
    return Question("confirm", "\n".join(reply.lines), "Make this change?", line, head) if corrects else reply


def _die_wanted(missing: MissingDie) -> str:
    if not missing.faces:
        return f"Roll for {missing.purpose}"
    if missing.continuing:
        return f"{','.join(map(str, missing.faces))} so far. Roll again for {missing.purpose}"
    return f"This blow earns a further critical. Roll for number {len(missing.faces) + 1}"


def _defence_question(fight: Fight, line: str, head: int) -> Question | None:
    scene = fight.scene()
    attack = read(line, scene)
    if not isinstance(attack, Attack) or attack.pool or attack.shield:
        return None
    if any(re.match(r"(pool|shield)=", token.text.lower()) for token in split(tidy(line))):
        return None
    held = defences(scene.state, attack)
    has = {f"{held.pool} pool": held.pool, f"a shield ({held.shield})": held.shield}
    ways = {"an amount": held.pool, "s for the shield": held.shield, "a for all": held.pool}
    if not any(has.values()):
        return None
    text = f"{attack.target} has {' and '.join(what for what, holds in has.items() if holds)}. Use"
    hint = f"{', '.join(way for way, holds in ways.items() if holds)}; Enter for none"
    return Question("defence", text, hint, line, head)


def _defended(fight: Fight, attack: Attack, text: str) -> Attack:
    if not (choice := _DEFENCE.fullmatch(text)):
        raise Refusal(
            f"{quote_input(text)} is not a defence. Type an amount of pool, s for the shield, or both: 20 s"
        )
    held = defences(fight.scene().state, attack)
    if choice["all"]:
        return replace(attack, pool=held.pool, shield=bool(held.shield))
    pool = int(choice["pool"] or 0)
    return replace(attack, pool=pool, shield=bool(choice["shield"] or (pool and held.pool_needs_shield)))


def _with_faces(command: Command, slot: str, faces: Faces) -> Command:
    if isinstance(command, Fix | Insert):
        return replace(command, command=with_die(command.command, slot, faces))
    return with_die(command, slot, faces)
