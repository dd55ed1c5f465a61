"""What a combatant knows, and whether it could use each thing now."""

from typing import NamedTuple

from core.basics.weapons import weapon_of
from core.engine.book import Rulebook
from core.engine.decision import first_obstacle
from core.engine.rule import PossibleAction
from core.engine.state import Combatant, State
from core.rules.abilities import knowledge, using
from core.rules.actions.acting import possible
from core.rules.attack.arming import usual_cost
from core.rules.marks import presets
from events.amounts import is_loss
from events.combat.abilities import Ability, Use
from events.setup.equipment import Weapon


class Known(NamedTuple):
    what: Ability | Weapon
    uses: int | None  # that are left, if they are counted


def known_by(state: State, who: Combatant) -> list[Known]:
    return [
        Known(each, using.uses_left(who, each) if isinstance(each, Ability) else None)
        for each in knowledge.known(state, who.sheet)
    ]


def possible_use(rulebook: Rulebook, state: State, who: Combatant, what: Ability | Weapon) -> PossibleAction:
    """With no target yet, so an attack may still be refused for its own reasons."""
    if isinstance(what, Weapon):
        action = possible(state, who, Use(what.name), cost=usual_cost(state, who, what))
    else:
        cost = (
            usual_cost(state, who, weapon_of(state, who, what), what)
            if what.attack
            else using.cost_of(state, what)
        )
        action = using.possible_use(state, who, what, cost)
    objection = first_obstacle(action.command, rulebook.objections(state, who, action.command))
    return action._replace(why_not=state.not_living(who.name) or objection or action.why_not)


def is_harmful(state: State, ability: Ability) -> bool:
    """Whether it is meant for foes: it attacks, may be resisted, or gives a mark that mostly hinders."""
    preset = presets.called(state, ability.gives) if ability.gives else None
    if ability.attack or ability.resist or not preset:
        return bool(ability.attack or ability.resist)
    keys = preset.keys
    worth = sum(each or 0 for each in (keys.rolls, keys.ob, keys.db, keys.damage))
    return worth < 0 or bool(keys.makes) or (not worth and is_loss(keys.hp or 0))
