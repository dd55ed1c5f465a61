"""The abilities that a line can name, and slips in those and in the skills of a definition."""

from core.basics.skills import ADVANCED_SKILLS
from events.base import Command
from events.combat.abilities import Ability
from events.combat.attacks import Attack
from events.errors import Refusal
from events.history import Fix, Insert
from events.text import quote_input, suggestion
from fightlog.language.grammar import Grammar, Scene, grammar_of
from fightlog.language.naming.skills import known_skills


def require_known(command: Command, scene: Scene) -> None:
    """Of a typed line. An export or a roster may name them before they are defined."""
    if isinstance(command, Fix | Insert):
        require_known(command.command, scene)
    for argument in grammar_of(type(command)).arguments.values():
        syntax, value = argument.syntax, argument.value_in(command)
        if syntax.kind == "abilities":
            for name in (each for each in value or () if each not in scene.abilities()):
                advice = suggestion(name, scene.abilities(), "Define it first, with `ability` or `weapon`.")
                raise Refusal(f"There is no ability, spell or weapon called {quote_input(name)}. {advice}")
        elif syntax.kind == "skill" and value and not syntax.high:
            known = [*known_skills(scene.skills()), *ADVANCED_SKILLS, *syntax.choices]
            if value not in known:
                advice = suggestion(value, known, f"Give it to a sheet first: `edit NAME skill.{value}=N`.")
                raise Refusal(f"There is no skill {quote_input(value)}. {advice}")


def abilities_for(grammar: Grammar, scene: Scene) -> list[str]:
    """To offer. Ordinary weapons can be named too, but nobody needs to know them."""
    known = scene.abilities().items()
    if issubclass(grammar.command, Attack):
        return [name for name, each in known if isinstance(each, Ability) and each.attack]
    return [
        name for name, each in known if isinstance(each, Ability) or not (each.hands or name == "unarmed")
    ]
