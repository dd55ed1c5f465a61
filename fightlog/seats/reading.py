"""A seat's line into the GM's terms, once it has passed every check that the players could make themselves.

It is read and tried in the world that they know, so that a refusal holds no secret, and no line can probe for
one: a hidden foe is nobody there, and a foe's figures are a stand-in's.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from core.engine.dice import Dice, MissingDie, opens_at
from core.engine.messages import RuleRefusal
from core.engine.state import State
from core.modules.gritty.character.willpower import Breather
from core.queries.actions import Defences
from core.rules.turns.initiative import takes_part
from events.base import Action, Command, Overridden
from events.challenges import Challenge
from events.combat.abilities import Use
from events.combat.attacks import Attack
from events.combat.defence import Parry
from events.conditions.stun import Resist
from events.errors import NotAllowed, Refusal
from events.references import RefersTo, rewrite
from events.setup.rolling import RollDice
from events.setup.settings import Note
from events.syntax import MOST
from fightlog.commands.request import unfinished, whole_roll
from fightlog.language.forms.model import Remedy
from fightlog.language.grammar import grammar_of
from fightlog.language.naming.groups import Group, members_of, together
from fightlog.language.reader import clause_of, read
from fightlog.language.tokens import split, tidy
from fightlog.queries.players_log import PlayersLog
from fightlog.results import Defence
from fightlog.seats.rights import require_open_verb, require_rights, tends_an_outsider
from fightlog.seats.scene import SeatScene

_ANY_ENTRY = 10**9  # later than every step that can be challenged


class Overridable(Refusal):
    """The GM could override it, so the phone offers to ask."""

    remedies = (Remedy("Ask the GM to allow it", {"force": "on"}),)


def read_own(scene: SeatScene, name: str, line: str) -> Command:
    """With the character written in as the one who acts."""
    if verb := clause_of(scene.rulebook, split(tidy(line))).verb:
        require_open_verb(verb)
    if not isinstance(command := read(line, scene), Command):
        raise Refusal("There is no command on that line.")
    require_rights(scene.state, name, command)
    if isinstance(command, Resist):
        return replace(command, name=name, actor="")
    if isinstance(command, Note):
        return Note(f"{name}: {command.text}", public=True)
    if isinstance(command, RollDice):
        return replace(command, public=True)
    if isinstance(command, Breather):  # which would be everyone's if it named nobody
        return Breather((name,))
    if isinstance(command, Use) and command.names:
        command = replace(command, names=_present(scene.state, together(command.names)))
    elif isinstance(command, Attack) and isinstance(command.target, Group):
        command = replace(
            command,
            target=together(
                [each for each in _present(scene.state, command.target) if each != name] or [name]
            ),
        )
    return replace(command, actor=name) if grammar_of(type(command)).has_actor else command


def _present(world: State, group: Group) -> tuple[str, ...]:
    """By name, since the GM's group of the same name may have more in it than the players know."""
    here = (name for name in group.members if name in group.named or takes_part(world.combatants[name]))
    return tuple(here) or group.members[:1]


def tried(scene: SeatScene, name: str, lines: Sequence[str]) -> tuple[list[Command], list[str]]:
    """With the rules' objections that they would need the GM to override."""
    if len(lines) > 2:
        raise NotAllowed("Only a parry can go before a line.")
    commands, world = [read_own(scene, name, line) for line in lines], scene.state
    if commands[1:] and (not isinstance(commands[0], Parry) or isinstance(commands[1], Challenge)):
        raise NotAllowed("Only a parry can go before a line.")
    overridden = list[str]()
    for typed in (each for each in commands if not tends_an_outsider(world, each)):
        command = replace(typed, target=members_of(typed.target)[0]) if isinstance(typed, Attack) else typed
        try:
            decision = scene.rulebook.decide(world, command.numbered(_ANY_ENTRY), Dice(command, seed=""))
        except MissingDie as missing:
            raise unfinished(missing) from None
        except RuleRefusal as refusal:
            may_ask = refusal.forcible and isinstance(typed, Action) and typed is commands[-1]
            raise without_advice(refusal, Overridable if may_ask else Refusal) from None
        world = decision.state
        overridden += [event.refusal for event in decision.events if isinstance(event, Overridden)]
    return commands, overridden


def require_possible(state: State, held: Defences, chosen: Defence) -> None:
    if not 0 <= chosen.pool <= held.pool:
        raise Refusal(f"There is {held.pool} pool to spend on this attack.")
    if not 0 <= chosen.cover <= MOST:
        raise Refusal(f"Cover is from 0 to {MOST}.")
    if (chosen.shield and not held.shield) or chosen.reaction not in (None, *held.reactions):
        raise Refusal("That can't be used against this attack.")
    # Faces that make no roll would stop the attack, with nobody left to mend them.
    whole_roll(chosen.roll, opens_at(state))


def without_advice(refusal: RuleRefusal, kind: type[Refusal] = Refusal) -> Refusal:
    """The advice is for the GM, who can force and undo."""
    plain = kind(refusal.reason.text)
    plain.code = refusal.code
    return plain


def in_true_terms(command: Command, world: State, state: State, log: PlayersLog) -> Command:
    """With true names for aliases, and the GM's number for a step."""
    true_names = {who.serial: name for name, who in state.combatants.items()}

    def truly(name: str) -> str:
        if isinstance(name, Group):
            return together([truly(member) for member in name.members])
        return true_names[world.combatants[name].serial]

    command = rewrite(command, RefersTo.COMBATANT, truly)
    return (
        replace(command, entry=log.passage(command.entry).entry)
        if isinstance(command, Challenge)
        else command
    )
