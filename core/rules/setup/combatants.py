"""Adding combatants, and changing their sheets."""

from collections.abc import Iterable

from msgspec import DecodeError
from msgspec.structs import asdict, replace

from core.basics.conversion import convert
from core.basics.weapons import DEFAULT_WEAPON, in_hand, known_weapon
from core.engine.decision import Decision, Rules
from core.engine.rule import Rule
from core.engine.state import Combatant, State
from core.machines.machine import IllegalTransition
from core.rules.conditions.health import update_levels
from core.rules.turns.initiative import join_order
from events.combat.activity import WeaponWielded
from events.setup.combatants import Add, Carried, CombatantAdded, Edit, Sheet, SheetEdited, WoundsCarried

LONGEST_NAME = 40
MOST_COMBATANTS = 1000
# Two ways to say one thing: an edit of either takes the other's place.
_ALTERNATIVES = {"wounds": "hp", "hp": "wounds", "armour": "at", "at": "armour"}
# A figure given directly, and the scores that it overrules.
_OVERRULED = {
    "ob": ("melee", "ws"),
    "ranged_ob": ("ranged", "bs"),
    "brawl_ob": ("brawling",),
    "db": ("dodge",),
}

RULE = Rule("combatants", "Set-up and turns")
BAD_NAME = RULE.message(
    "bad-name", "{name:quoted} can't be a name.", f"Use up to {LONGEST_NAME} printable characters."
)
NAME_TAKEN = RULE.message(
    "name-taken", "There is already a combatant called {name}.", "Choose another name, or use `edit`."
)
FILE_FULL = RULE.message(
    "file-full", "A file holds at most {most} combatants.", "`fightlog carry` starts a new one."
)
PLACED_TOO_EARLY = RULE.message(
    "placed-too-early", "Only a latecomer is placed.", "Before the fight, give the order with `start NAME…`."
)
BAD_CARRIED = RULE.message("bad-carried", "`carried=` is not as `fightlog carry` writes it.", "Leave it out.")
NO_RANGED_OB = RULE.message(
    "no-ranged-ob", "`ob=` is for melee weapons. The {weapon} uses `ranged-ob=`, which was not given."
)
NO_BRAWL_OB = RULE.message(
    "no-brawl-ob", "`ob=` is for melee weapons. Unarmed attacks use `brawl-ob=`, which was not given."
)
NO_EDIT_GIVEN = RULE.message("no-edit-given", "Say what to change, as in `edit NAME armour=medium`.")
GIVEN_DIRECTLY = RULE.message(
    "given-directly", "`{figure}=` was given directly, so `{score}=` does not change it."
)


@RULE.folds(CombatantAdded)
def _added(state: State, event: CombatantAdded) -> None:
    if event.name in state.combatants:  # it would bring the dead back, past the health machine
        raise IllegalTransition(f"{event.name} is added twice.")
    figures = event.figures
    state.combatants[event.name] = Combatant(event.name, event.sheet, figures, event.weapon, figures.max_hp)


@RULE.folds(WoundsCarried)
def _wounds_carried(state: State, event: WoundsCarried) -> None:
    who, carried = state.combatants[event.name], event.carried
    who.hp -= carried.lost
    who.bleed, who.dying, who.injuries = carried.bleed, carried.dying, carried.injuries
    who.rule_state = who.rule_state | carried.rule_state


@RULE.folds(SheetEdited)
def _sheet_edited(state: State, event: SheetEdited) -> None:
    who = state.combatants[event.name]
    who.sheet, who.figures, who.hp = event.sheet, event.figures, event.hp


@RULE.decides(Add)
def add(decision: Decision, command: Add) -> None:
    state = decision.state
    figures = convert(command.sheet)
    weapon = known_weapon(state, command.sheet.weapon or DEFAULT_WEAPON).name
    names = _new_names(state, command)
    if (command.before or command.after) and not state.round:
        raise PLACED_TOO_EARLY()
    after = command.after
    for name in names:
        decision.emit(CombatantAdded(name, command.sheet, figures, weapon))
        if command.carried:
            _require_readable(decision.rules, command.carried)
            decision.emit(WoundsCarried(name, command.carried))
            update_levels(decision, state.combatants[name])
        if state.round:
            join_order(decision, name, command.before, after)
            after = after and name
    _advise_on_ob(decision, state.combatants[names[0]])


def _require_readable(rules: Rules, carried: Carried) -> None:
    for key, text in carried.rule_state.items():
        try:
            rules.carried_state[key].read(text)
        except (KeyError, DecodeError):
            raise BAD_CARRIED() from None


def _new_names(state: State, command: Add) -> list[str]:
    stem, names = command.name, command.names()
    if not stem or stem != stem.strip() or not stem.isprintable() or len(names[-1]) > LONGEST_NAME:
        raise BAD_NAME(name=stem)
    if len(state.combatants) + len(names) > MOST_COMBATANTS:
        raise FILE_FULL(most=MOST_COMBATANTS)
    taken = {name.casefold(): name for name in state.combatants}
    for name in names:
        if other := taken.get(name.casefold()):
            further = f"Number them on with `first={first_free(state.combatants, stem)}`."
            raise NAME_TAKEN(further if command.count else "", name=other)
    return names


def first_free(names: Iterable[str], stem: str) -> int:
    """The number after the highest that this name has been given."""
    endings = (name[len(stem) :] for name in names if name.casefold().startswith(stem.casefold()))
    return 1 + max((int(ending) for ending in endings if ending.isdecimal()), default=0)


def _advise_on_ob(decision: Decision, who: Combatant) -> None:
    weapon, sheet = in_hand(decision.state, who), who.sheet
    if sheet.ob is None:
        return
    if weapon.attack != "melee" and (sheet.ranged_ob, sheet.ranged, sheet.bs) == (None, None, None):
        decision.advise(NO_RANGED_OB.say(weapon=weapon.name))
    elif not weapon.hands and (sheet.brawl_ob, sheet.brawling, sheet.ws) == (None, None, None):
        decision.advise(NO_BRAWL_OB.say())


@RULE.decides(Edit)
def edit(decision: Decision, command: Edit) -> None:
    who = decision.state.named(command.name)
    if command.sheet == Sheet():
        raise NO_EDIT_GIVEN()
    changes = {key: value for key, value in asdict(command.sheet).items() if value is not None}
    displaced = {_ALTERNATIVES[key]: None for key in changes if key in _ALTERNATIVES}
    sheet = replace(who.sheet, **(displaced | changes))
    figures = convert(sheet)
    hp = who.hp + figures.max_hp - who.figures.max_hp
    decision.emit(SheetEdited(who.name, command.sheet, sheet, figures, hp))
    if command.sheet.weapon:
        decision.emit(WeaponWielded(who.name, known_weapon(decision.state, command.sheet.weapon).name))
    for direct, scores in _OVERRULED.items():
        skill = next((score for score in scores if score in changes), "")
        if skill and getattr(sheet, direct) is not None and direct not in changes:
            decision.advise(GIVEN_DIRECTLY.say(figure=direct.replace("_", "-"), score=skill))
    update_levels(decision, who)
