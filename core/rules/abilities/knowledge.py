"""The abilities of a table, and which abilities and spells each combatant knows."""

from collections.abc import Iterator

from msgspec.structs import replace

from core import presets as ours
from core.basics import skills
from core.basics.weapons import ability_called, known_weapon, weapons
from core.engine.decision import Decision
from core.engine.messages import RuleRefusal
from core.engine.rule import Rule
from core.engine.state import State
from core.rules.marks import presets
from events.combat.abilities import NOTHING, OWN_SPELLS, Ability, AbilityDefined, DefineAbility
from events.setup.combatants import Sheet
from events.setup.equipment import Weapon
from events.text import slug, suggestion

RULE = Rule("known abilities", "Set-up and turns")
BAD_ABILITY_NAME = RULE.message(
    "bad-ability-name", "{ability:quoted} can't be an ability's name.", "Use a word, other than none."
)
NO_SUCH_ABILITY = RULE.message(
    "no-such-ability",
    "There is no ability called {ability:quoted}.",
    "Define it first, with `ability NAME …`.",
)
HEALS_AND_ATTACKS = RULE.message(
    "heals-and-attacks", "An ability heals or attacks, and not both.", "Make it two."
)


@RULE.folds(AbilityDefined)
def _defined(state: State, event: AbilityDefined) -> None:
    state.abilities = state.abilities | {event.ability.name: event.ability}


@RULE.decides(DefineAbility)
def define_ability(decision: Decision, command: DefineAbility) -> None:
    state, keys = decision.state, command.keys
    if not command.name[:1].isalpha() or slug(command.name) == NOTHING:  # `cast 3` is a price
        raise BAD_ABILITY_NAME(ability=command.name)
    if keys.heal and keys.attack:
        raise HEALS_AND_ATTACKS()
    if keys.attack and keys.attack not in OWN_SPELLS:
        known_weapon(state, keys.attack)
    presets.require_together("resist", keys.resist, gives=keys.gives)
    presets.require_together("vs", keys.vs, skill=keys.skill, resist=keys.resist)
    presets.require_together("per", None if keys.per == "rest" else keys.per, uses=keys.uses)
    gives = keys.gives and presets.known(state, keys.gives).name
    decision.emit(AbilityDefined(replace(keys, name=slug(command.name), gives=gives)))


def abilities(state: State) -> dict[str, Ability]:
    return {**ours.abilities(), **state.abilities}


def no_such_ability(state: State, name: str) -> RuleRefusal:
    return NO_SUCH_ABILITY(suggestion(name, abilities(state), NO_SUCH_ABILITY.advice), ability=name)


def ability_or_weapon(state: State, name: str) -> Ability | Weapon | None:
    """What a name in `knows=` stands for: the table's own before ours, and an ability before a weapon."""
    own = state.abilities.get(name) or state.weapons.get(name)
    return own or ability_called(state, name) or weapons(state).get(name)


def _sheets(state: State) -> Iterator[Sheet]:
    yield from (who.sheet for who in state.combatants.values())
    yield from (member.sheet for encounter in state.encounters.values() for member in encounter.members)


def _spells_by_skill(state: State, sheet: Sheet) -> list[str]:
    if not sheet.skills:
        return []
    spells = [
        each.name
        for each in state.weapons.values()
        if each.attack == "spell"
        and (skills.training(sheet, each) or skills.usual_skill(each) in sheet.skills)
    ]
    listed = {name for other in _sheets(state) for name in other.knows or ()} if spells else ()
    return [name for name in spells if name not in listed]


def known(state: State, sheet: Sheet) -> list[Ability | Weapon]:
    """What it lists. Without a list, each spell whose skill it has, unless another sheet lists that."""
    names = _spells_by_skill(state, sheet) if sheet.knows is None else dict.fromkeys(sheet.knows)
    return [each for name in names if (each := ability_or_weapon(state, name))]
