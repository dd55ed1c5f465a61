"""The attacks of one line: shared out among a group, or made on all of it with one roll."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from core.basics.weapons import ability_called, attacking_with
from core.engine.dice import MAIN_ROLL, main_roll_fields
from core.engine.messages import Message, RuleRefusal
from core.engine.state import FULL_ACTIVITY, Combatant, State
from core.queries.actions import most_to_parry
from core.queries.reach import in_reach, moving_up, nearest
from core.rules.abilities.using import TOO_MANY_TARGETS
from core.rules.actions.acting import ATTACK_COSTS
from core.rules.attack.arming import NO_TIME_TO_LOAD
from events.combat.activity import Load, Move
from events.combat.attacks import Attack
from events.combat.defence import Parry
from fightlog.commands.groups.defending import defended
from fightlog.commands.line import Line
from fightlog.language.naming.groups import Group
from fightlog.results import Defence

NOBODY_STANDING = Message("nobody-standing", "Nobody in that group is left standing.", "Name one to attack.")


def attacks_a_turn(state: State, who: Combatant, command: Attack) -> int:
    """As many as a round's activity pays for."""
    if command.ability or command.area or not command.needs_the_turn():
        return 1
    kind = attacking_with(state, who, command).attack
    blows = (who.sheet.attacks or 1) if kind == "melee" else 1  # for the price of one
    return FULL_ACTIVITY * blows // ATTACK_COSTS[kind].of(state)


def standing(state: State, names: Sequence[str]) -> list[str]:
    return [name for name in names if (who := state.combatants[name]).alive and not who.collapsed]


def within_sight(state: State, members: Sequence[str], group: Group, command: Attack) -> list[str]:
    """Nobody aims at the hidden, unless the GM names them or there is nobody else. A blast needs no aim."""
    seen = [name for name in members if name in group.named or not state.combatants[name].sheet.hidden]
    return seen if seen and not (command.area or command.also) else list(members)


class Attacks:
    def __init__(self, line: Line, targets: Sequence[str] | None, defences: Mapping[str, Defence]) -> None:
        """`targets` are None where the line names one. `defences` take the place of the line's own."""
        self._line = line
        self._targets = targets
        self._defences = defences
        self._made = Counter[str]()
        self._is_a_mob = True

    def make_alone(self, command: Attack) -> None:
        self._is_a_mob = False  # so it does not move up unasked, which its refusal offers
        self.make(command)
        left_out = set(standing(self._line.state, self._targets or ())) - set(self._made)
        if left_out and not (command.area or command.also):
            self._line.summary.notes.append(
                "The rest of that group was not attacked. `area` attacks them all."
            )

    def make(self, command: Attack) -> None:
        """All of one attacker's. Raises RuleRefusal if it can make none."""
        state = self._line.state
        who = state.actor_of(command)
        if who and command.give_up and self._is_a_mob:
            self._parry(who, command.give_up)
            command = replace(command, give_up=0)
        try:
            if not self._first(command, who.name if who else ""):
                return
        except RuleRefusal as refusal:
            if not command.actor or refusal.reason.cause.code != NO_TIME_TO_LOAD.code:
                raise
            self._line.enter(Load(actor=command.actor))
            return
        for _ in range(attacks_a_turn(state, who, command) - 1 if who else 0):
            try:
                self._first(self._again(command), command.actor or state.active, may_move=False)
            except RuleRefusal:
                return

    def _parry(self, who: Combatant, amount: int) -> None:
        """With all that it has, if that is less. One who can't parry still attacks."""
        line = self._line
        if most := min(amount, most_to_parry(line.timeline.rulebook, line.state, who)):
            line.enter(Parry(most, actor=who.name))
        if most < amount:
            line.summary.notes.append(f"{who.name} could give up {most or 'no'} OB, not {amount}.")

    def _again(self, command: Attack) -> Attack:
        """On the field, the first blow has brought it there."""
        who = self._line.state.actor_of(command)
        return replace(command, charge=False, pace=None if who and who.zone else command.pace)

    def _first(self, command: Attack, attacker: str, *, may_move: bool = True) -> bool:
        """False if it could only move up."""
        line, others = self._line, [name for name in self._targets or () if name != attacker]
        if self._targets is not None and (command.area or command.also):
            self._blast(command, others)
            return True
        targets = [command.target] if self._targets is None else standing(line.state, others)
        if not targets:
            raise NOBODY_STANDING()
        may_move &= self._is_a_mob and command.needs_the_turn()
        near = in_reach(line.timeline.rulebook, line.state, command, targets)
        near = [each for each in near if may_move or each.pace == command.pace]
        if may_move and not (near or command.force):
            there = [line.state.combatants[name] for name in targets]
            if zone := moving_up(line.state, command, there):
                line.enter(Move(to=zone, actor=command.actor))
                return False
        # With none in reach, it is refused for the nearest, or else forced.
        near = near or [replace(command, target=name) for name in nearest(line.state, command, targets)]
        self._strike(min(near, key=lambda each: self._made[each.target]))
        return True

    def _blast(self, command: Attack, targets: Sequence[str]) -> None:
        living = [name for name in targets if self._line.state.combatants[name].alive]
        if not living:
            raise NOBODY_STANDING()
        ability = ability_called(self._line.state, command.ability) if command.ability else None
        if ability and ability.targets and len(living) > ability.targets and not command.force:
            raise TOO_MANY_TARGETS(ability=ability.name, most=ability.targets)
        for name in targets:
            if name not in living:
                self._line.summary.absent(name, "dead")
        if ability:  # its use is told with its first victim, whom the players should be able to see
            living.sort(key=lambda name: bool(self._line.state.combatants[name].sheet.hidden))
        self._strike(replace(command, target=living[0], one_roll=True))
        further = replace(
            command,
            **dict.fromkeys(main_roll_fields(type(command))) | {MAIN_ROLL: ()},
            area=False,
            also=True,
            one_roll=True,
            charge=False,
        )
        for name in living[1:]:
            try:
                self._strike(replace(further, target=name))
            except RuleRefusal as refusal:
                self._line.pass_over(name, refusal)

    def _strike(self, command: Attack) -> None:
        """With as much of the defence as is left."""
        if chosen := self._defences.get(command.target):
            command = defended(self._line, command, chosen, is_first=not self._made[command.target])
        lacking = []
        while True:
            try:
                self._line.enter(command)
                break
            except RuleRefusal as refusal:
                if (lessened := replace(command, **refusal.retry_fields)) == command:
                    raise
                command = lessened
                lacking.append(refusal.reason.text)
        if not self._made[command.target]:  # later on, it goes without saying that the defence ran out
            self._line.summary.notes += lacking
        self._made[command.target] += 1
