"""Adding combatants, and changing their sheets."""

from msgspec.structs import asdict, replace

from core.basics.conversion import convert
from core.basics.weapons import DEFAULT_WEAPON, in_hand, known_weapon
from core.engine.decision import Decision
from core.engine.extension import require_lasting
from core.engine.registry import decides, folds
from core.engine.state import Combatant, State
from core.rules.conditions.health import update_health
from core.rules.turns.initiative import join_order
from events.combat.activity import WeaponWielded
from events.errors import Refusal
from events.setup.combatants import Add, CombatantAdded, Edit, Sheet, SheetEdited, WoundsCarried
from events.text import quote_input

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


@folds(CombatantAdded)
def _added(state: State, event: CombatantAdded) -> None:
    figures = event.figures
    state.combatants[event.name] = Combatant(event.name, event.sheet, figures, event.weapon, figures.max_hp)


@folds(WoundsCarried)
def _wounds_carried(state: State, event: WoundsCarried) -> None:
    who, carried = state.combatants[event.name], event.carried
    who.hp -= carried.lost
    who.bleed, who.dying, who.injuries = carried.bleed, carried.dying, carried.injuries
    who.pockets = who.pockets | carried.pockets


@folds(SheetEdited)
def _sheet_edited(state: State, event: SheetEdited) -> None:
    who = state.combatants[event.name]
    who.sheet, who.figures, who.hp = event.sheet, event.figures, event.hp


@decides(Add)
def add(decision: Decision, command: Add) -> None:
    state = decision.state
    figures = convert(command.sheet)
    weapon = known_weapon(state, command.sheet.weapon or DEFAULT_WEAPON).name
    names = _new_names(state, command)
    if (command.before or command.after) and not state.round:
        raise Refusal("Only a latecomer is placed. Before the fight, give the order with `start NAME…`.")
    after = command.after
    for name in names:
        decision.emit(CombatantAdded(name, command.sheet, figures, weapon))
        if command.carried:
            require_lasting(command.carried.pockets)
            decision.emit(WoundsCarried(name, command.carried))
            update_health(decision, state.combatants[name])
        if state.round:
            join_order(decision, name, command.before, after)
            after = after and name
    _advise_on_ob(decision, state.combatants[names[0]])


def _new_names(state: State, command: Add) -> list[str]:
    stem, names = command.name, command.names()
    if not stem or stem != stem.strip() or not stem.isprintable() or len(names[-1]) > LONGEST_NAME:
        raise Refusal(f"{quote_input(stem)} can't be a name. Use up to {LONGEST_NAME} printable characters.")
    if len(state.combatants) + len(names) > MOST_COMBATANTS:
        raise Refusal(
            f"A file holds at most {MOST_COMBATANTS} combatants. `fightlog carry` starts a new one."
        )
    taken = {name.casefold(): name for name in state.combatants}
    for name in names:
        if other := taken.get(name.casefold()):
            further = f"Number them on with `first={first_free(state, stem)}`."
            advice = further if command.count else "Choose another name, or use `edit`."
            raise Refusal(f"There is already a combatant called {other}. {advice}")
    return names


def first_free(state: State, stem: str) -> int:
    """The number after the highest that this name has been given."""
    endings = (name[len(stem) :] for name in state.combatants if name.casefold().startswith(stem.casefold()))
    return 1 + max((int(ending) for ending in endings if ending.isdecimal()), default=0)


def _advise_on_ob(decision: Decision, who: Combatant) -> None:
    weapon, sheet = in_hand(decision.state, who), who.sheet
    if sheet.ob is None:
        return
    if weapon.attack != "melee" and (sheet.ranged_ob, sheet.ranged, sheet.bs) == (None, None, None):
        decision.advise(
            f"`ob=` is for melee weapons. The {weapon.name} uses `ranged-ob=`, which was not given."
        )
    elif not weapon.hands and (sheet.brawl_ob, sheet.brawling, sheet.ws) == (None, None, None):
        decision.advise("`ob=` is for melee weapons. Unarmed attacks use `brawl-ob=`, which was not given.")


@decides(Edit)
def edit(decision: Decision, command: Edit) -> None:
    who = decision.state.named(command.name)
    if command.sheet == Sheet():
        raise Refusal("Say what to change, as in `edit NAME armour=medium`.")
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
            decision.advise(
                f"`{direct.replace('_', '-')}=` was given directly, so `{skill}=` does not change it."
            )
    update_health(decision, who)
