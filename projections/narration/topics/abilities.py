"""The sentences for abilities."""

from core.basics.weapons import ability_called, weapons
from core.engine.state import State
from core.rules.abilities.using import cost_of
from core.rules.marks import presets
from events.combat.abilities import OWN_SPELLS, Ability, AbilityDefined, AbilityUsed
from events.combat.attacks import AttackResolved
from events.text import counted, listed, number, sentence, with_article
from projections.narration.context import Context
from projections.narration.topics import marks

_PERIODS = {"rest": "between rests", "fight": "a fight"}


def in_words(ability: Ability, state: State | None) -> str:
    """All of it but its name. Given the state, it also says what its mark does, and any usual cost."""
    preset = presets.called(state, ability.gives) if state and ability.gives else None
    does = f" ({words})" if preset and (words := marks.in_words(preset.keys)) else ""
    resisted = marks.unless_resisted(ability.resist, ability.vs)
    means = (
        with_article(f"{ability.attack} spell") if ability.attack in OWN_SPELLS else f"the {ability.attack}"
    )
    deeds = {
        f"attacks {'an area ' * ability.area}with {means}": ability.attack,
        f"heals {number(ability.heal)}": ability.heal,
        f"gives {ability.gives}{does}{' with a wound' * bool(ability.attack)}{resisted}": ability.gives,
    }
    cost = cost_of(state, ability) if state and not ability.attack else ability.cost
    terms = {
        f"for {counted(ability.targets or 0, 'target')} at most": ability.targets,
        f"needs {with_article(marks.check_of(ability.skill, ability.vs))}": ability.skill,
        f"{cost} activity": cost is not None,
        f"{ability.willpower} Willpower under the gritty rules": ability.willpower,
        f"{counted(ability.uses or 0, 'use')} {_PERIODS[ability.per]}": ability.uses,
    }
    return "; ".join([listed(filter(deeds.get, deeds)) or "does what the GM says", *filter(terms.get, terms)])


def defined(event: AbilityDefined, context: Context) -> str:
    return sentence(f"Ability {event.ability.name}: {in_words(event.ability, context.state)}")


def used(event: AbilityUsed) -> str:
    on = f" on {listed(event.targets)}" if event.targets not in ((), (event.name,)) else ""
    left = "" if event.left is None else f" ({counted(event.left, 'use')} left)"
    return f"{event.name} uses {event.ability}{on}{left}."


def spell_of(event: AttackResolved, context: Context) -> str:
    """The words that name an attack's spell, if it was made with one."""
    if not (state := context.state):
        return ""
    weapon = weapons(state).get(event.weapon)
    is_a_spell = weapon.attack == "spell" if weapon else bool(ability_called(state, event.weapon))
    return f" with {event.weapon}" if is_a_spell else ""
