"""What a seat may ask for but not take: whatever favours it on nothing but its player's word."""

from core.basics.options import CHECK_VS
from core.basics.weapons import weapons
from core.engine.state import Combatant, State
from core.modules.gritty.combat.sneaking import Sneak
from events.base import Command
from events.combat.attacks import Attack, Bombard
from events.combat.checks import Check
from fightlog.language.grammar import grammar_of
from fightlog.seats.rights import ASKED_KEYS, tends_an_outsider
from fightlog.seats.wishes import ASKED_VERBS
from projections.players.known.arms import Arms, is_own


def is_a_claim(world: State, who: Combatant, arms: Arms, command: Command) -> bool:
    """The GM's word, a bonus, a position, an easier check, an opening, or arms that it has not had."""
    arguments = grammar_of(type(command)).arguments
    asked = (each for key, each in arguments.items() if key in ASKED_KEYS)
    if command.verb() in ASKED_VERBS or any(each.value_in(command) != each.default for each in asked):
        return True
    if tends_an_outsider(world, command):
        return True
    named = (each.value_in(command) for each in arguments.values() if each.syntax.kind == "weapon")
    if not all(is_own(who, weapons(world)[name], arms) for name in named if name):
        return True
    if "mod" in arguments and arguments["mod"].value_in(command) > 0:
        return True
    if isinstance(command, Attack):
        return command.flank or command.rear or command.surprised or command.out_of_turn
    if isinstance(command, Bombard):
        return command.surprised
    if isinstance(command, Check):
        return command.vs is not None and command.vs < CHECK_VS.of(world)
    return isinstance(command, Sneak)
