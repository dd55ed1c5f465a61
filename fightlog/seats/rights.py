"""What a seat may do or ask for. A verb or a key that is listed neither here nor in `wishes` is closed."""

from core.basics.weapons import ability_called
from core.engine.state import State
from events.base import Action, Command, TurnPass
from events.combat.abilities import Ability, Use
from events.combat.attacks import Attack, Bombard
from events.combat.checks import Check
from events.errors import NotAllowed
from events.references import first_named, names_in
from events.text import quote_input
from fightlog.language.grammar import Grammar, grammar_of
from fightlog.language.naming.groups import groups_in
from fightlog.seats.wishes import ASKED_VERBS
from projections.players.sight import is_known

_ROLL = ("roll", "mod")
_STRIKE = (
    "target",
    *_ROLL,
    "crit",
    "flank",
    "rear",
    "surprised",
    "charge",
    "pace",
    "cost",
    "counter",
    "with",
)

OPEN_VERBS: dict[str, tuple[str, ...]] = {
    "attack": (*_STRIKE, "ability", "area"),
    **dict.fromkeys(("penetrate", "sunder", "grapple", "intercept", "impale"), _STRIKE),
    **dict.fromkeys(("next", "stand", "prone", "load", "abandon", "release", "stasis"), ()),
    "parry": ("amount",),
    "resist": ("name", *_ROLL),
    "choose": ("moves",),
    "finish": ("target",),
    "move": ("pace", "to"),
    "bombard": ("zone", "ability", *_ROLL, "crit", "surprised", "cost"),
    "wield": ("weapon", "sheathe", "pick-up"),
    "spend": ("what", "cost"),
    "forfeit": ("what",),
    "ready": ("trigger",),
    "delay": ("after",),
    "check": ("skill", *_ROLL, "vs", "action", "cost", "pace"),
    "orient": _ROLL,
    "staunch": ("name", "points"),
    "aid": ("name", "injury", *_ROLL),
    "prepare": ("gain",),
    "sneak": ("target", *_ROLL),
    "offhand": ("weapon",),
    "kit": ("target", "use", *_ROLL),
    "cast": ("price",),
    "use": ("ability", "names", *_ROLL),
    "challenge": ("entry", "change", "reason"),
}
# On an action, each of these makes it a request.
ASKED_KEYS = ("force", "opportunity", "cover", "exempt", "invoke", "trusted", "no-gap")
SEATS_VERBS = (*OPEN_VERBS, *ASKED_VERBS)
OPEN_QUERIES = ("status", "log", "why", "odds", "sheet", "help")


def require_open_verb(verb: str) -> None:
    if verb not in SEATS_VERBS:
        raise NotAllowed(f"Only the GM can use `{verb}`.")


def is_open(grammar: Grammar, key: str) -> bool:
    if wishable := ASKED_VERBS.get(grammar.verb):
        return key in wishable.keys
    return key in (*OPEN_VERBS.get(grammar.verb, ()), *ASKED_KEYS, "interrupt")


def require_rights(world: State, name: str, command: Command) -> None:
    """Of the character `name`, for a command that was read in the world that the players know."""
    grammar = grammar_of(type(command))
    require_open_verb(grammar.verb)
    for key, argument in grammar.arguments.items():
        if argument.value_in(command) != argument.default and not is_open(grammar, key):
            raise NotAllowed(f"Only the GM can give `{key}`.")
    if command.rolls:
        raise NotAllowed("Only the GM can give `roll.NAME`.")
    if isinstance(command, Check) and not isinstance(command.skill, str):
        raise NotAllowed("Only the GM can give a skill's value. Name the skill.")
    ability = _own_ability(world, name, command)
    is_for_an_area = isinstance(command, Bombard) or (isinstance(command, Attack) and command.area)
    if is_for_an_area and not (ability and ability.area):
        raise NotAllowed("Only the GM can give `area`.")
    takes_a_group = isinstance(command, Use) or (isinstance(command, Attack) and command.area)
    if groups_in(command) and not takes_a_group:
        raise NotAllowed("Only the GM can name a group. Name one combatant.")
    is_for_oneself = grammar.verb == "resist" or grammar.verb in ASKED_VERBS
    if grammar.actor_in(command) not in ("", name) or (is_for_oneself and names_in(command) - {"", name}):
        raise NotAllowed(f"This seat acts only for {name}.")
    if isinstance(command, TurnPass) and world.active != name:
        raise NotAllowed(f"It is not {name}'s turn.")


def tends_an_outsider(world: State, command: Command) -> bool:
    """The players know too little of such a patient for the rules to answer them."""
    return (
        isinstance(command, Action) and command.is_for_a_friend and not is_known(world, first_named(command))
    )


def _own_ability(world: State, name: str, command: Command) -> Ability | None:
    if not (isinstance(command, Attack | Bombard | Use) and command.ability):
        return None
    if command.ability not in (world.combatants[name].sheet.knows or ()):
        raise NotAllowed(f"{name} does not know {quote_input(command.ability)}. Ask the GM.")
    return ability_called(world, command.ability)
