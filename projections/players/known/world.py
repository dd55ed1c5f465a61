"""A state that holds only what the players know, so that the rules can answer them and give nothing away.

The hidden are not in it, nor any weapon, spell or ability that the party has not had.
Each foe is a stand-in that looks as the foe does, and has DB 0 and no defence.
"""

from msgspec.structs import replace

from core.basics.conversion import convert
from core.engine.book import Rulebook
from core.engine.renaming import remove_from
from core.engine.state import Combatant, State
from core.rules.abilities.knowledge import abilities
from events.conditions.effects import STUN_LEVELS
from events.references import names_in
from events.setup.combatants import Sheet
from events.text import slug
from projections.players.board import apparent_stun
from projections.players.disguise import disguised_state
from projections.players.known.arms import Arms, known_weapons
from projections.players.sight import is_known, is_seen

_STAND_IN = Sheet(hp=1000, db=0)
_HIT_POINTS = {"healthy": 1000, "hurt": 700, "wounded": 400, "grave": 200, "down": 0, "dead": 0}


def known_world(rulebook: Rulebook, shown: State, arms: Arms) -> State:
    """`shown` is the state that their board is drawn from."""
    state = disguised_state(rulebook, shown).copy()
    for name in [name for name in state.combatants if not is_seen(state, name)]:
        remove_from(state, name, rulebook.states)
    party = {name for name in state.combatants if is_known(state, name)}
    state.combatants = {
        name: who if name in party else _stand_in(rulebook, who, party)
        for name, who in state.combatants.items()
    }
    state.weapons = known_weapons(state, arms)
    known = {name for each in party for name in state.combatants[each].sheet.knows or ()}
    state.abilities = {name: each for name, each in sorted(state.abilities.items()) if name in known}
    given = {slug(each.gives) for name, each in abilities(state).items() if name in known}
    state.presets = {
        key: each for key, each in sorted(state.presets.items()) if key in given and not each.keys.secret
    }
    state.encounters, state.deferred, state.has_triggers = {}, (), True
    for who in state.combatants.values():
        who.faced, who.area_spent = (), ()
    state.challenges = tuple(each for each in state.challenges if each.by in party)
    return state


def _stand_in(rulebook: Rulebook, who: Combatant, party: set[str]) -> Combatant:
    """Of what the rules keep about it, only its dealings with the party stay, such as a hold."""
    level = next((each for each in STUN_LEVELS if each == apparent_stun(who.stun)), None)
    kept = {
        key: text for key, text in who.rule_state.items() if party & names_in(rulebook.states[key].read(text))
    }
    is_down = who.health == "down"
    return Combatant(
        who.name,
        replace(_STAND_IN, side=who.sheet.side),
        convert(State(), _STAND_IN),
        "sword",
        _HIT_POINTS[who.health],
        who.health,
        stun=("collapsed" if level == "unconscious" else "woken") if is_down else level or "none",
        stun_rounds={level: 1} if level and not is_down else {},
        prone=who.prone,
        left=who.left,
        serial=who.serial,
        bygone=who.bygone,
        zone=who.zone,
        came_from=who.came_from,
        engaged=who.engaged,
        passed=who.passed,
        passed_in=who.passed_in,
        activated=who.activated,
        in_later_turn=who.in_later_turn,
        delayed="plainly" if who.delayed else "",
        rule_state=kept,
    )
