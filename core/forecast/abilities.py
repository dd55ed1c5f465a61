"""Which of its abilities a careful combatant uses, and on whom. Healing comes first, and attacks last."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.basics.figures import ob_terms, total
from core.basics.marks import borne
from core.basics.weapons import weapon_of
from core.engine.book import Rulebook
from core.engine.state import Combatant, State
from core.forecast.sides import Side
from core.queries.abilities import is_harmful, possible_use
from core.queries.actions import accepted, whole_defence
from core.rules.abilities.using import cost_of
from core.rules.marks import presets
from events.base import Action
from events.combat.abilities import Ability, Use
from events.combat.attacks import Attack

_WORTH_HEALING = ("wounded", "grave", "down")
_QUICK = 25  # the most activity that leaves enough for an attack
_CROWD = 2  # so many must gain or suffer, for more than that to be worth an attack


def best_use(
    rulebook: Rulebook,
    state: State,
    who: Combatant,
    own: Side,
    other: Side,
    target: Combatant,
    *,
    defended: bool,
) -> list[Action]:
    """The commands of one use, or none if a plain attack on `target` is better."""
    for ability in sorted(own.abilities[who.name], key=lambda each: (not each.heal, bool(each.attack))):
        if ability.attack:
            chosen = _victims(state, who, ability, own, other, target)
        else:
            chosen = (
                _patients(ability, own) if ability.heal else _bearers(state, who, ability, own, other, target)
            )
        if not chosen or possible_use(rulebook, state, who, ability).why_not:
            continue
        if ability.attack:
            commands = _attacks(rulebook, state, who, ability, chosen, defended=defended)
        else:
            use = Use(ability.name, tuple(each.name for each in chosen), actor=who.name)
            commands = [] if any(rulebook.objections(state, who, use)) else [use]
        if commands:
            return commands
    return []


def _patients(ability: Ability, own: Side) -> list[Combatant]:
    """The worst off, or all who need it if it is for several."""
    hurt = [each for each in own.members if each.health in _WORTH_HEALING and not each.left]
    hurt.sort(key=lambda each: (each.collapsed, each.hp / each.figures.max_hp))
    return hurt[: ability.targets or (None if ability.area else 1)]


def _bearers(
    state: State, who: Combatant, ability: Ability, own: Side, other: Side, target: Combatant
) -> list[Combatant]:
    """Those who lack its mark. Without a limit, a boon is for the whole side, and a bane for one foe."""
    preset = presets.called(state, ability.gives)
    if not preset or preset.keys.only_for:
        return []
    if is_harmful(state, ability):
        side, most = [target, *(e for e in other.standing if e is not target)], None if ability.area else 1
    else:
        side, most = [who, *(each for each in own.standing if each is not who)], None
    lacking = [each for each in side if not borne(each, preset.name)][: ability.targets or most]
    is_spare = cost_of(state, ability) <= _QUICK or who.attacked or ability.uses is not None
    return lacking if is_spare or len(lacking) >= _CROWD else []


def _victims(
    state: State, who: Combatant, ability: Ability, own: Side, other: Side, target: Combatant
) -> list[Combatant]:
    """A blast is for a crowd. Any other attack must be at least as good as its usual one."""
    if ability.area and len(crowd := _crowd(state, own, other)) >= _CROWD:
        return crowd[: ability.targets]
    if ability.area and any(each.zone == target.zone != "" and each is not who for each in own.standing):
        return []
    usual = total(ob_terms(state, who, own.weapons[who.name]))
    return [target] if total(ob_terms(state, who, weapon_of(state, who, ability))) >= usual else []


def _crowd(state: State, own: Side, other: Side) -> list[Combatant]:
    """On the field, the most who share a zone with no friend in it."""
    if not state.zones:
        return other.standing
    spared = {each.zone for each in own.members if each.alive and each.zone}
    zones = dict.fromkeys(foe.zone for foe in other.standing if foe.zone not in spared)
    return max(([foe for foe in other.standing if foe.zone == zone] for zone in zones), key=len, default=[])


def _attacks(
    rulebook: Rulebook,
    state: State,
    who: Combatant,
    ability: Ability,
    victims: Sequence[Combatant],
    *,
    defended: bool,
) -> list[Action]:
    """Only the first is sure to be accepted, as the others turn on what comes of it."""
    weapon, is_area = weapon_of(state, who, ability), len(victims) > 1
    attacks = []
    for each in victims:
        pool, shield = whole_defence(state, who, each, weapon) if defended else (0, False)
        attack = Attack(each.name, actor=who.name, pool=pool, shield=shield)
        attacks.append(replace(attack, ability=ability.name, one_roll=is_area))
    first = accepted(rulebook, state, replace(attacks[0], area=is_area))
    return [first, *(replace(each, also=True) for each in attacks[1:])] if first else []
