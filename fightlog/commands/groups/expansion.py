"""From a command that names groups to its entries. It follows the typed references, and not the verbs."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import cycle

from msgspec.structs import replace

from core.engine.dice import MAIN_ROLL, Dice, MissingDie, without_dice
from core.engine.messages import RuleRefusal
from core.engine.state import State
from core.rules.setup.challenges import still_open
from events.base import Action, Command, TurnPass
from events.challenges import Uphold
from events.combat.attacks import Attack
from events.combat.turns import Next
from events.errors import Refusal
from events.history import Correction, Fix, Insert
from events.text import quote_input
from fightlog.commands.groups import turns
from fightlog.commands.groups.attacks import Attacks, attacks_a_turn, within_sight
from fightlog.commands.groups.encounters import parts_of
from fightlog.commands.groups.members import present, with_dice_of
from fightlog.commands.groups.routing import as_one, is_of_an_encounter, is_of_many, plain
from fightlog.commands.groups.rulings import correction_asked, not_possible
from fightlog.commands.groups.selections import correct_each
from fightlog.commands.line import Line, require_room
from fightlog.language.grammar import Argument, grammar_of
from fightlog.language.limits import require_few_dice
from fightlog.language.naming.groups import Group, groups_in, only_one
from fightlog.queries.board import FightScene
from fightlog.results import Defence


def expand(line: Line, command: Command, defences: Mapping[str, Defence]) -> None:
    """Raises Refusal, after which the line's transaction must be rolled back."""
    _expand(line, command, defences)
    if not line.count:
        raise line.refusals[0]


def _expand(line: Line, command: Command, defences: Mapping[str, Defence]) -> None:
    if isinstance(command, Correction) and is_of_many(line.timeline, command):
        correct_each(line, command, partial(_correct, line))
    elif isinstance(command, Fix):
        _correct(line, command)
    elif isinstance(command, Insert):
        with line.inserting(command.entry):
            _expand(line, command.command, {})
    elif isinstance(command, Uphold):
        _uphold(line, command)
    elif is_of_an_encounter(command):
        for part in parts_of(command, FightScene(line.timeline, line.head.number, line.state)):
            _Expansion(line, part).carry_out({})
    elif isinstance(command, Next) and command.until:
        turns.pass_until(line, plain(command), command.until)
    elif isinstance(command, TurnPass):
        _refuse_groups(command)
        turns.pass_standing(line, plain(command))
    else:
        _Expansion(line, command).carry_out(defences)


def _correct(line: Line, correction: Correction) -> None:
    """Of one step, in which a group can only be a list of names."""
    if isinstance(correction, Fix) and groups_in(correction):
        state = line.timeline.cut(line.head.number, correction.entry)[0]
        step = _with_lists_filled_in(line, state, correction.command)
        _refuse_groups(step)
        correction = replace(correction, command=step)
    line.enter(as_one(line.timeline, line.head.number, correction))


def _uphold(line: Line, ruling: Uphold) -> None:
    """The ruling is a step, and its correction an entry tied to it."""
    still_open(line.state, ruling.entry)
    try:
        fix = correction_asked(line.timeline, ruling.entry)
        line.enter(ruling)
        if fix:
            _correct(line, fix)
    except Refusal as refusal:
        raise not_possible(ruling.entry, refusal) from None


def _refuse_groups(command: Command) -> None:
    grammar = grammar_of(type(command))
    for name in (grammar.actor_in(command), *(each.value_in(command) for each in grammar.positionals)):
        if isinstance(name, Group):
            raise only_one(name)


def _plays_turns(state: State, command: Command) -> bool:
    """With `force`, a group whose turn it is not acts on the spot."""
    if not (isinstance(command, Action) and isinstance(command.actor, Group) and state.round):
        return False
    return command.needs_the_turn() and (state.active in command.actor.members or not command.force)


def _present(line: Line, state: State, group: Group, command: Command) -> list[str]:
    members, absent = present(state, group, command)
    for name, reason in absent.items():
        line.summary.absent(name, reason)
    if not members:
        raise Refusal(f"Everyone in {quote_input(group)} is dead, or has left the fight.")
    return members


def _with_lists_filled_in(line: Line, state: State, command: Command) -> Command:
    """A verb that takes a list of names stays one entry, with each member for whom it is legal."""
    for argument in grammar_of(type(command)).positionals:
        if argument.syntax.kind != "names":
            continue
        typed, names = argument.value_in(command), []
        for name in typed:
            members = _present(line, state, name, command) if isinstance(name, Group) else None
            new = (each for each in members or () if each not in names and each not in typed)
            names += (
                [name]
                if members is None
                else [e for e in new if _is_legal(line, state, command, argument, e)]
            )
        if typed and not names:
            raise line.refusals[0]
        command = replace(command, **{argument.field: tuple(names)})
    return command


def _is_legal(line: Line, state: State, command: Command, argument: Argument, member: str) -> bool:
    alone = replace(without_dice(command), **{argument.field: (member,)})
    try:
        line.timeline.rulebook.decide(state, alone, Dice(alone, seed=""))
    except RuleRefusal as refusal:
        line.pass_over(member, refusal)
        return False
    return True


class _Expansion:
    """A command whose actor, target or both may be a group."""

    def __init__(self, line: Line, command: Command) -> None:
        self._line, self._state = line, line.state
        self._command = command = _with_lists_filled_in(line, line.state, command)
        grammar = grammar_of(type(command))
        self._actors = actor if isinstance(actor := grammar.actor_in(command), Group) else None
        target = next(
            (each for each in grammar.positionals if isinstance(each.value_in(command), Group)), None
        )
        self._field = target.field if target else ""
        self._targets: Group | None = target.value_in(command) if target else None

    def carry_out(self, defences: Mapping[str, Defence]) -> None:
        line, command = self._line, self._command
        targets = _present(line, self._state, self._targets, command) if self._targets else None
        if targets and self._targets and isinstance(command, Attack):
            in_sight = within_sight(self._state, targets, self._targets, command)
            for name in targets:
                if name not in in_sight:
                    line.summary.absent(name, "hidden")
            targets = in_sight
        if self._actors:
            self._by_each(self._actors, self._acting(targets, defences))
        elif targets and isinstance(command, Attack):
            self._require_within_limits(len(targets) if command.area or command.also else 1)
            Attacks(line, targets, defences).make_alone(command)
        elif targets and (group := self._targets):
            self._require_within_limits(len(targets))
            self._for_each(targets, lambda name: line.enter(self._own(name, group, self._field)))
        else:
            line.enter(command)

    def _acting(
        self, targets: Sequence[str] | None, defences: Mapping[str, Defence]
    ) -> Callable[[Command], None]:
        """What each actor does with its own command. A group of targets is shared out."""
        attacks, shared_out = Attacks(self._line, targets, defences), cycle(targets or [""])

        def act(command: Command) -> None:
            if isinstance(command, Attack):
                attacks.make(command)
            else:
                self._line.enter(replace(command, **{self._field: next(shared_out)}) if targets else command)

        return act

    def _by_each(self, actors: Group, act: Callable[[Command], None]) -> None:
        line, state, command = self._line, self._state, self._command

        def act_as(name: str) -> None:
            act(self._own(name, actors, "actor"))

        if not _plays_turns(state, command):
            members = _present(line, state, actors, command)
            self._require_within_limits(sum(map(self._entries_of, members)))
            self._for_each(members, act_as)
            return
        if state.active not in actors.members:
            whose = f"{state.active}'s" if state.active else "nobody's"
            raise Refusal(
                f"It is {whose} turn, and not that of {quote_input(actors)}. "
                "Pass the turn with `next`, or add `force` to have them all act at once."
            )
        self._require_within_limits(sum(1 + self._entries_of(name) for name in _in_a_row(state, actors)))
        turns.play_turns(line, actors.members, lambda name: self._with_own_slot(name, act_as))
        # A mob may all be too stunned to act. But if a line made no sense for any, no turn should go by.
        if not line.summary.has_actions and (faults := [each for each in line.refusals if not each.forcible]):
            raise faults[0]

    def _for_each(self, members: Sequence[str], act: Callable[[str], None]) -> None:
        for name in members:
            try:
                self._with_own_slot(name, act)
            except RuleRefusal as refusal:
                self._line.pass_over(name, refusal)

    def _with_own_slot(self, name: str, act: Callable[[str], None]) -> None:
        """A member's unfinished roll is asked for under the key that it was typed with."""
        try:
            act(name)
        except MissingDie as missing:
            own = (slot for slot in self._command.rolls if slot.casefold() == name.casefold())
            missing.slot = next(own, missing.slot) if missing.slot == MAIN_ROLL else missing.slot
            raise

    def _own(self, name: str, group: Group, field: str) -> Command:
        return replace(with_dice_of(self._command, name, group.members), **{field: name})

    def _entries_of(self, actor: str) -> int:
        if not isinstance(command := self._command, Attack):
            return 1
        targets = len(self._targets.members) if self._targets and command.area else 1
        attacks = attacks_a_turn(self._state, self._state.combatants[actor], command)
        return targets * attacks + bool(command.give_up)

    def _require_within_limits(self, entries: int) -> None:
        require_room(entries)
        require_few_dice(self._command, entries)


def _in_a_row(state: State, group: Group) -> Iterator[str]:
    """At most those whose turns the line would play."""
    later = state.order[state.place :]
    members = set(group.members)
    return (name for name in later if name in members and state.combatants[name].alive)
