"""The checks that marks force, and what a typed check gives or ends."""

from collections.abc import Iterable

from core.basics import marks, options, skills
from core.basics.figures import standing_terms
from core.engine.decision import Decision
from core.engine.rule import Rule
from core.engine.state import Combatant
from core.hooks import ACTIVATION_ENDS
from core.rules.actions.acting import is_senseless
from core.rules.marks import ends, giving, presets
from events.combat.checks import LEAVE, Check, CheckForced, SkillChecked
from events.combat.turns import Left
from events.dice import Sum, Term
from events.references import OwnedDie
from events.text import slug

_OF_THE_BODY = ("endurance", "t")  # the saves that need no wits

RULE = Rule("saves")
RULE.records(CheckForced)


def check_terms(who: Combatant, skill: str, modifiers: Iterable[Term]) -> list[Term]:
    """A skill that the sheet lacks counts as its characteristic, or as 0."""
    score = Term("skill", skills.at_a_pinch(who.sheet, skill), who.name, skills.title(skill))
    return [score, *modifiers, *marks.on_checks(who, skill)]


def attempt(
    decision: Decision, who: Combatant, skill: str, vs: int | None, modifiers: Iterable[Term], slot: str
) -> Sum:
    title, terms = skills.title(skill), check_terms(who, skill, modifiers)
    return decision.roll(f"{who.name}'s {title} check", terms, options.needed(decision.state, vs), slot=slot)


def force(
    decision: Decision, who: Combatant, skill: str, vs: int | None, die: OwnedDie, source: str = ""
) -> Sum:
    """It is made with nobody's say, so only what stands counts on it."""
    slot = decision.dice.slot_for_a_mark(die, source, skills.spellings(skill))
    return attempt(decision, who, skill, vs, standing_terms(decision.state, who), slot)


@RULE.on(ACTIVATION_ENDS, order=35)  # once marks whose time is up have gone, at 20
def _try_the_saves(decision: Decision, who: Combatant) -> None:
    for mark in who.marks:
        if mark.save and (mark.save in _OF_THE_BODY or not is_senseless(who)) and marks.borne(who, mark.name):
            check = force(
                decision, who, mark.save, mark.vs, OwnedDie(who.name, 0, mark.save, slug(mark.name))
            )
            decision.emit(
                CheckForced(
                    who.name, check, skills.title(mark.save), mark.name, is_save=True, secret_mark=mark.secret
                )
            )
            ends.end_all(decision, who, [mark] if check.succeeded else (), "save")
            ends.use_up(decision, check.terms)


@RULE.after(SkillChecked, order=4)
def _follow_a_typed_check(decision: Decision, event: SkillChecked) -> None:
    if not isinstance(command := decision.command, Check):
        return
    who, leaves = decision.state.combatants[event.name], command.fail.lower() == LEAVE
    saves = (mark for mark in who.marks if mark.save == command.skill)
    shaken_off = (mark for mark in saves if event.sum.total >= options.needed(decision.state, mark.vs))
    ends.end_all(decision, who, shaken_off, "save")
    if command.fail and not leaves:
        presets.known(decision.state, command.fail)  # a slip is refused even if the check is passed
    if event.sum.succeeded or not command.fail:
        return
    if not leaves:
        giving.give(decision, who, giving.made(decision, command.fail, who))
    elif not who.left:
        decision.emit(Left(who.name))
