"""Taking combatants out of the state for good."""

from core.basics.options import in_party, is_friend
from core.engine.decision import Decision
from core.engine.rule import Rule
from core.engine.state import State
from core.hooks import OTHERS_RETIRE
from core.rules.turns.initiative import require_known
from events.setup.combatants import Retire, Retired

RULE = Rule("retiring", "Set-up and turns")
NOBODY_TO_RETIRE = RULE.message(
    "nobody-to-retire",
    "Say who retires.",
    "For example: `retire goblins`, or `retire others` for all the foes.",
)
NO_PARTY = RULE.message(
    "no-party",
    "Nobody is of the party, so that would retire everyone.",
    "Put the players' characters on the side heroes, as in `side=heroes`, or name those who retire.",
)
RETIRES_IN_ITS_TURN = RULE.message(
    "retires-in-its-turn", "It is still {name}'s turn.", "Pass it with `next`, or `end` the fight, first."
)
BLOW_TO_LAND = RULE.message(
    "blow-to-land", "A blow by or on {name} has yet to land.", "Use `leave` until the round is over."
)


@RULE.folds(Retired)
def _retired(state: State, event: Retired) -> None:
    """The rulebook then takes it out of the state. Those who rolled initiative with it stay together."""
    band = [who for who in state.combatants.values() if who.together == event.name != who.name]
    for who in band:
        who.together = band[0].name


@RULE.decides(Retire)
def retire(decision: Decision, command: Retire) -> None:
    state = decision.state
    names = _named_by(decision, command)
    awaited = {name for harm in state.deferred for name in (harm.attacker, harm.target)}
    for name in names:
        if name == state.active:
            raise RETIRES_IN_ITS_TURN(name=name)
        if name in awaited:
            raise BLOW_TO_LAND(name=name)
    for who in state.combatants.values():
        for hook in () if who.name in names else decision.hooks(OTHERS_RETIRE):
            hook(decision, who, names)
    for name in names:
        decision.emit(Retired(name))


def _named_by(decision: Decision, command: Retire) -> dict[str, None]:
    state = decision.state
    if not (command.names or command.others):
        raise NOBODY_TO_RETIRE()
    require_known(state, command.names)
    stays = in_party if decision.predates(3) else is_friend
    others = [who.name for who in state.combatants.values() if command.others and not stays(state, who)]
    if others and len(others) == len(state.combatants):
        raise NO_PARTY()
    return dict.fromkeys((*command.names, *others))
