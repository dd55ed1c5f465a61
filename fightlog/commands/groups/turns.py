"""Passing the turn on through the fallen or to someone, and playing a group's turns one after another."""

from collections.abc import Callable, Collection
from contextlib import suppress

from core.basics import options
from core.basics.dying import is_lingering
from core.engine.messages import RuleRefusal
from core.queries.order import is_fallen
from core.rules.turns.initiative import takes_part, takes_turns
from events.base import TurnPass
from events.combat.turns import Next
from events.conditions.stun import Resist
from events.errors import Refusal
from events.text import quote_input
from fightlog.commands.line import Line
from fightlog.language.limits import MOST_ENTRIES
from fightlog.language.naming.groups import members_of


def pass_standing(line: Line, turn_pass: TurnPass) -> None:
    """If nobody could stop it, it is a plain pass."""
    line.enter(turn_pass)
    while is_fallen(state := line.state, state.active) and line.count < MOST_ENTRIES:
        if all(is_fallen(state, name) or not takes_part(state.combatants[name]) for name in state.order):
            return
        _pass_over_the_fallen(line)
        line.enter(Next())


def pass_until(line: Line, turn_pass: TurnPass, named: str) -> None:
    """Until it is that one's turn, or any member's. It stops short if they die on the way."""
    members = members_of(named)

    def may_come() -> bool:
        return any(takes_turns(line.state.combatants[name]) for name in members)

    if line.state.active in members and line.state.active not in line.state.order[line.state.place + 1 :]:
        raise Refusal(f"It is {line.state.active}'s turn already. A plain `next` ends it.")
    if not may_come():
        raise Refusal(f"The turn would never come to {quote_input(named)}, who can't take one.")
    last_round = line.state.round + 1
    line.enter(turn_pass)
    while line.state.active not in members:
        if not may_come() or line.state.round > last_round:
            line.summary.notes.append(f"The turn did not come to {named}.")
            return
        line.enter(Next())


def _pass_over_the_fallen(line: Line) -> None:
    who = line.state.combatants[line.state.active]
    line.summary.absent(who.name, "dying" if is_lingering(who) else "collapsed" if who.alive else "dead")


def play_turns(line: Line, members: Collection[str], act: Callable[[str], None]) -> None:
    """Each resists if it can, acts if it can, and passes. It stops at anyone else, and at a new round."""
    this_round = line.state.round
    while line.state.round == this_round and (name := line.state.active) in members:
        if is_fallen(line.state, name):
            _pass_over_the_fallen(line)
        else:
            if line.state.combatants[name].offer:
                with suppress(RuleRefusal):  # a module may forbid it
                    line.enter(Resist(name))
            try:
                act(name)
            except RuleRefusal as refusal:
                line.pass_over(name, refusal)
        if options.PASS_FALLEN.of(line.state):
            pass_standing(line, Next())
        else:
            line.enter(Next())
