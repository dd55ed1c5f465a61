"""Asking each defender what it meets an attack with, before any die is rolled."""

import re
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from core.notation import read_effects
from core.queries.actions import Defences
from core.rules.attack.bombarding import victims
from events.base import Command
from events.combat.attacks import Attack, Bombard
from events.combat.defence import REACTIONS
from fightlog.commands.groups.defenders import defenders, onset
from fightlog.commands.groups.defending import defended
from fightlog.commands.line import Line
from fightlog.commands.request import Asked
from fightlog.language.naming.groups import Group, groups_in, together
from fightlog.language.tokens import split, tidy
from fightlog.queries.waiting import question_of_cover
from fightlog.results import Defence


def with_defences(line: Line, text: str | Command, command: Command, *, on_a_zone: bool = False) -> Command:
    """A group's defences are left on the line."""
    request, sender = line.request, line.request.sender
    is_asked = "defence" in sender.questions
    if isinstance(command, Bombard):
        return _with_victims_defences(line, command)
    if not ((is_asked or sender.seat) and isinstance(command, Attack)) or _names_a_defence(text, command):
        return command
    if command.effect:
        read_effects(command.effect)  # a typing error is refused before anyone is asked
    has_reaction = any(getattr(command, each) is not None for each in REACTIONS)
    on_phones = () if sender.seat or has_reaction or not request.id else line.seated()
    held = dict(
        defenders(line.timeline.rulebook, line.state, command, asked=on_phones, may_react=not on_a_zone)
    )
    question = partial(
        _defence_question, line, command, on_a_zone=on_a_zone, has_phones=bool(held.keys() & on_phones)
    )
    chosen = _chosen(line, held, question)
    if groups_in(command):
        line.defences = chosen
    elif defence := chosen.get(command.target):
        return defended(line, command, defence)
    return command


def _chosen(
    line: Line, held: dict[str, Defences], question: Callable[[dict[str, Defences]], Asked]
) -> dict[str, Defence]:
    """Raises Asked until each defender has chosen, and the GM has ruled on any cover that they claim."""
    request, answers = line.request, line.request.answers
    chosen = answers.defences
    if "defence" not in request.sender.questions:
        # To ask the GM about a player's attack would show that the foe has a defence.
        chosen = {name: Defence(each.pool, bool(each.shield)) for name, each in held.items()} | chosen
    elif line.head.number < line.timeline.head().number:  # it stopped in the middle, so it is too late to ask
        chosen = dict.fromkeys(held, Defence()) | chosen
    elif unanswered := {name: each for name, each in held.items() if name not in chosen}:
        raise question(unanswered)
    elif answers.allows_cover is None and (claim := question_of_cover(request.id, chosen)):
        raise Asked(claim.kind, claim.text, claim.hint)
    if not answers.allows_cover:
        chosen = {name: replace(each, cover=0) for name, each in chosen.items()}
    return (
        {name: _what_is_left(chosen[name], each) for name, each in held.items()}
        if request.resumes
        else chosen
    )


def _with_victims_defences(line: Line, command: Bombard) -> Bombard:
    """They are asked as a group's members would be. Its one entry has no place for reactions or cover."""
    state, actor = line.state, command.actor or line.state.active
    there = [who.name for who in victims(state, actor, command.zone)]
    if command.shields or command.pools or isinstance(actor, Group) or not there:
        return command
    with_defences(line, command, command.on(together(there)), on_a_zone=True)
    chosen, line.defences = line.defences, {}
    shields = tuple(name for name, each in chosen.items() if each.shield)
    return replace(command, shields=shields, pools=tuple((n, e.pool) for n, e in chosen.items() if e.pool))


def _names_a_defence(text: str | Command, attack: Attack) -> bool:
    """`pool=0` declines to defend."""
    words = split(tidy(text)) if isinstance(text, str) else ()
    return bool(attack.pool or attack.shield) or any(
        re.match("(?i)(pool|shield)=", each.text) for each in words
    )


def _defence_question(
    line: Line, attack: Attack, unanswered: dict[str, Defences], *, on_a_zone: bool, has_phones: bool
) -> Asked:
    state, (name, held) = line.state, next(iter(unanswered.items()))
    parts = {f"{held.pool} pool": held.pool, f"a shield ({held.shield})": held.shield}
    has = " and ".join(what for what, holds in parts.items() if holds) or "a reaction"
    ways = {"an amount": held.pool, "s for the shield": held.shield, "a for all": held.pool}
    enter = "Enter keeps the shield up, n for none" if held.is_raised else "Enter for none"
    behind = " The attack is from the rear." if attack.rear else ""
    use = "Use against each attack, while it lasts" if isinstance(attack.actor, Group) else "Use"
    return Asked(
        "defence",
        f"{name} has {has}.{behind} {use}",
        "; ".join(filter(None, [", ".join(way for way, holds in ways.items() if holds), enter])),
        name=attack.actor if attack.actor in state.combatants else state.active,
        held=unanswered,
        is_waiting=has_phones,
        onset=replace(onset(line.timeline.rulebook, state, attack), is_on_a_zone=on_a_zone),
    )


def _what_is_left(chosen: Defence, held: Defences) -> Defence:
    """The defender may have lost some of it since choosing."""
    reaction = chosen.reaction if chosen.reaction in held.reactions else None
    pool, shield = min(chosen.pool, held.pool), chosen.shield and bool(held.shield)
    return replace(chosen, pool=pool, shield=shield, reaction=reaction)
