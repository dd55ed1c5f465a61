"""The weapons that every table has, and finding the one in hand."""

from msgspec.structs import replace

from core import presets
from core.basics import skills
from core.engine.rule import Rule
from core.engine.state import Combatant, State
from events.combat.abilities import Ability
from events.combat.attacks import Attack
from events.setup.equipment import Weapon
from events.text import suggestion

RULE = Rule("weapons")
NO_SUCH_WEAPON = RULE.message(
    "no-such-weapon",
    "There is no weapon called {name:quoted}.",
    "Define it first, with `weapon NAME critical=…`.",
)

DEFAULT_WEAPON = "sword"
BUILT_IN = {
    weapon.name: weapon
    for weapon in (
        Weapon("sword"),
        Weapon("mace", critical="crush"),
        Weapon("spear", critical="puncture", reach=True),
        Weapon("dagger", critical="puncture"),
        Weapon("greatsword", hands=2),
        Weapon("maul", hands=2, critical="crush"),
        Weapon("unarmed", hands=0, critical="crush"),
        Weapon("javelin", attack="thrown", critical="puncture"),
        Weapon("bow", 2, "ranged", "puncture", load=25),
        Weapon("crossbow", 2, "ranged", "puncture", bonus=30, load=100),
        Weapon("heavy-crossbow", 2, "ranged", "puncture", bonus=30, load=300),
    )
}


def weapons(state: State) -> dict[str, Weapon]:
    return BUILT_IN | state.weapons


def known_weapon(state: State, name: str) -> Weapon:
    known = weapons(state)
    if name not in known:
        advice = suggestion(name, known, NO_SUCH_WEAPON.advice)
        raise NO_SUCH_WEAPON(advice, name=name)
    return known[name]


def in_hand(state: State, who: Combatant) -> Weapon:
    return state.weapons.get(who.weapon) or BUILT_IN[who.weapon]


def for_melee(state: State, who: Combatant) -> Weapon:
    """What it deflects and strikes back with. Someone who holds a missile weapon brawls."""
    weapon = in_hand(state, who)
    return weapon if weapon.attack == "melee" else known_weapon(state, "unarmed")


def ability_called(state: State, name: str) -> Ability | None:
    return state.abilities.get(name) or presets.abilities().get(name)


def attacking_with(state: State, who: Combatant, attack: Attack) -> Weapon:
    """That of its ability, or the one that it names, or else the one in hand."""
    if attack.ability and (ability := ability_called(state, attack.ability)) and ability.attack:
        return weapon_of(state, who, ability)
    return state.weapons.get(attack.weapon) or BUILT_IN.get(attack.weapon) or in_hand(state, who)


def weapon_of(state: State, who: Combatant, ability: Ability) -> Weapon:
    """Given only a critical, it is a spell of its own, which someone without Magick casts by Intelligence."""
    if not (weapon := weapons(state).get(ability.attack)):
        is_trained = skills.given(who.sheet, skills.SPELL_SKILL) is not None
        skill = skills.SPELL_SKILL if is_trained else skills.characteristic_of(skills.SPELL_SKILL)
        weapon = Weapon(ability.name, 0, "spell", ability.attack, skill=skill)
    if not ability.gives:
        return weapon
    return replace(weapon, inflicts=ability.gives, on="wound", resist=ability.resist or "", vs=ability.vs)
