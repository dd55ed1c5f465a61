"""Changing a sheet from now on, and bringing the hidden into view."""

from collections.abc import Collection

from msgspec.structs import fields, replace

from core.basics import conversion, skills
from core.basics.conversion import convert
from core.basics.figures import with_ob_in_hand, without_ob_in_hand
from core.basics.introductions import introduce
from core.basics.weapons import DEFAULT_WEAPON, in_hand, known_weapon
from core.engine.decision import Decision
from core.engine.rule import Rule
from core.engine.state import Combatant, State
from core.rules.conditions.health import linger_if_under_the_line, update_levels
from core.rules.setup.combatants import (
    advise_on_training,
    require_characteristics,
    with_alias_numbered,
    with_dice_rolled,
)
from core.rules.turns.initiative import require_known
from events.base import given_fields
from events.combat.activity import WeaponWielded
from events.setup.combatants import Edit, FiguresChanged, Reveal, Sheet, SheetEdited
from events.setup.settings import OptionSet

_SKILL_PREFIX = "skill."
# Two ways to say one thing: an edit of either takes the other's place.
_ALTERNATIVES = {"wounds": "hp", "hp": "wounds", "armour": "at", "at": "armour"}
# A figure given directly, and the scores that it overrules.
_OVERRULED = {
    "ob": ("melee", "ws"),
    "ranged_ob": ("ranged", "bs"),
    "brawl_ob": ("brawling",),
    "db": ("dodge",),
}

RULE = Rule("editing", "Set-up and turns")
NO_EDIT_GIVEN = RULE.message("no-edit-given", "Say what to change.", "For example: `edit NAME armour=medium`")
GIVEN_DIRECTLY = RULE.message(
    "given-directly",
    "The sheet gives {figure:quoted} directly, so {score:quoted} does not change it.",
    "Take that figure away, as in `edit NAME -{figure}`.",
)
TRAINED = RULE.message(
    "trained",
    "The {weapon} uses the skill {skill:quoted}, so {score:quoted} does not change its OB.",
    "Change that skill, as in `edit NAME skill.{skill}=N`.",
)
NOT_ON_THE_SHEET = RULE.message(
    "not-on-the-sheet", "{name}'s sheet has no {key:quoted} to take away.", "`sheet NAME` shows what it has."
)
NOT_HIDDEN = RULE.message("not-hidden", "{name} is not hidden.")
NOBODY_TO_REVEAL = RULE.message("nobody-to-reveal", "Say who comes into view.", "For example: `reveal NAME`")


@RULE.folds(SheetEdited)
def _sheet_edited(state: State, event: SheetEdited) -> None:
    who = state.combatants[event.name]
    is_relabelled = who.sheet.alias != event.sheet.alias
    who.sheet, who.figures, who.hp = event.sheet, event.figures, event.hp
    if is_relabelled if who.met else not who.sheet.hidden:
        introduce(state, who)


@RULE.folds(FiguresChanged)
def _figures_changed(state: State, event: FiguresChanged) -> None:
    who = state.combatants[event.name]
    who.figures, who.hp = event.figures, event.hp


@RULE.after(OptionSet, order=14)  # before health is judged anew
def _convert_anew(decision: Decision, event: OptionSet) -> None:
    """As with an edit, hit points that are lost stay lost."""
    if all(option.key != event.key for option in conversion.RULE.options):
        return
    for who in decision.state.combatants.values():
        if (figures := convert(decision.state, who.sheet)) != who.figures:
            gain = figures.max_hp - who.figures.max_hp
            decision.emit(FiguresChanged(who.name, figures, who.hp + gain))
            _judge_health(decision, who, gain)


def _judge_health(decision: Decision, who: Combatant, gain: int) -> None:
    update_levels(decision, who)
    if gain < 0:
        linger_if_under_the_line(decision, who)


@RULE.decides(Edit)
def edit(decision: Decision, command: Edit) -> None:
    who = decision.state.named(command.name)
    if command.sheet == Sheet() and not command.without:
        raise NO_EDIT_GIVEN()
    require_characteristics(command.sheet)
    given = with_alias_numbered(decision.state, with_dice_rolled(decision, command.sheet, who.name), who.name)
    changes, sheet = given_fields(given), changed(without(who.sheet, command.without, who.name), given)
    if given.ob is not None and not decision.predates(3):
        sheet = _with_new_ob(decision.state, without(who.sheet, command.without, who.name), given)
    figures = convert(decision.state, sheet)
    gain = figures.max_hp - who.figures.max_hp
    hp = who.hp + gain
    decision.emit(SheetEdited(who.name, given, sheet, figures, hp, command.without))
    if given.weapon:
        decision.emit(WeaponWielded(who.name, known_weapon(decision.state, given.weapon).name))
    for direct, scores in _OVERRULED.items():
        skill = next((score for score in scores if score in changes), "")
        if skill and getattr(sheet, direct) is not None and direct not in changes:
            decision.advise(GIVEN_DIRECTLY.say(figure=direct.replace("_", "-"), score=skill))
    weapon = in_hand(decision.state, who)
    if (usual := skills.usual_skill(weapon)) in changes and (trained := skills.training(sheet, weapon)):
        decision.advise(TRAINED.say(weapon=weapon.name, skill=trained, score=usual))
    advise_on_training(decision, who, given)
    _judge_health(decision, who, gain)


def _with_new_ob(state: State, old: Sheet, given: Sheet) -> Sheet:
    """As with `add`, a lone OB is for the sheet's weapon."""
    was = known_weapon(state, old.weapon or DEFAULT_WEAPON)
    new = changed(without_ob_in_hand(old, was), given)
    return with_ob_in_hand(new, known_weapon(state, given.weapon or was.name))


def changed(sheet: Sheet, given: Sheet) -> Sheet:
    changes = given_fields(given)
    displaced = {_ALTERNATIVES[key]: None for key in changes if key in _ALTERNATIVES}
    merged = (sheet.skills or {}) | changes.get("skills", {})
    return replace(sheet, **displaced | changes | {"skills": merged or None})


def without(sheet: Sheet, keys: Collection[str], owner: str) -> Sheet:
    """`keys` are as they are typed, such as `ranged-ob` and `skill.cool`."""
    kept = dict(sheet.skills or {})
    for key in keys:
        field = next((each.name for each in fields(Sheet) if each.encode_name == key.replace("-", "_")), "")
        if field and field != "skills" and getattr(sheet, field) is not None:
            sheet = replace(sheet, **{field: None})
        elif not key.startswith(_SKILL_PREFIX) or kept.pop(key.removeprefix(_SKILL_PREFIX), None) is None:
            raise NOT_ON_THE_SHEET(name=owner, key=key)
    return replace(sheet, skills=kept or None)


@RULE.decides(Reveal)
def reveal(decision: Decision, command: Reveal) -> None:
    if not command.names:
        raise NOBODY_TO_REVEAL()
    require_known(decision.state, command.names)
    for name in command.names:
        who = decision.state.combatants[name]
        if not who.sheet.hidden:
            raise NOT_HIDDEN(name=name).retry_with(
                names=tuple(n for n in command.names if n != name) or (name,)
            )
        shown = replace(who.sheet, hidden=False)
        decision.emit(SheetEdited(name, Sheet(hidden=False), shown, who.figures, who.hp))
