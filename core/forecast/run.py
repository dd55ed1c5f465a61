"""One run: a fight played to its end. It asks the rules what is legal, and has them decide each command."""

from collections.abc import Callable

from core.basics.options import is_friend
from core.engine.book import Rulebook
from core.engine.decision import Decision
from core.engine.state import Combatant
from core.forecast.abilities import best_use
from core.forecast.dice import RunDice
from core.forecast.field import Manoeuvre, manoeuvre
from core.forecast.sides import Side
from core.forecast.situation import Situation, stands
from core.forecast.tactics import Tactics
from core.queries.actions import accepted, can_afford_an_attack, is_possible, most_to_parry, readiest_attack
from core.rules.abilities.using import has_just_failed
from core.rules.actions.acting import unable
from core.rules.actions.movement import possible_move
from core.rules.turns.initiative import takes_part
from events.base import Command
from events.combat.activity import AmmoSpent, Load, Stand
from events.combat.attacks import Attack
from events.combat.criticals import Choose, CriticalMove
from events.combat.defence import Parry
from events.combat.turns import Joined, Left, Next
from events.conditions.health import HealthChanged
from events.conditions.marks import MarkEnded, MarkPlaced
from events.conditions.stun import Resist, StunChanged
from events.setup.combatants import Reveal
from events.setup.field import LayZone
from events.syntax import MOST

MOST_ROUNDS = 100  # after which it is a draw
_NEXT = Next()
_MOVE: tuple[CriticalMove] = ("damage",)
# After any of these events, the sides are looked at again.
_REARMING = frozenset((MarkPlaced, MarkEnded, AmmoSpent))
_UPSETTING = _REARMING | {StunChanged, HealthChanged, Left, Joined}

Watch = Callable[[Decision], None]


class Run:
    def __init__(
        self,
        rulebook: Rulebook,
        situation: Situation,
        tactics: tuple[Tactics, Tactics],
        dice: RunDice,
        watch: Watch | None = None,
    ) -> None:
        """`tactics` are those of the party's side, and of the foes. `watch` is given each decision."""
        self.state = state = situation.state.copy()
        self._rulebook, self._dice, self._watch = rulebook, dice, watch
        self._sides: tuple[Side, ...] = ()
        for command in situation.opening:
            self._do(command)
        for zone in [
            zone for zone in state.zones.values() if zone.hidden
        ]:  # or a foe there could not be fought
            self._do(LayZone(zone.name, hidden=False))
        friendly = {name for name, who in state.combatants.items() if is_friend(state, who)}
        self.friends = Side(state, [who for name, who in state.combatants.items() if name in friendly])
        self.foes = Side(state, [who for name, who in state.combatants.items() if name not in friendly])
        self._sides = self.friends, self.foes
        self._tactics = dict(zip(self._sides, tactics, strict=True))
        self._own_and_other = {
            name: (self.friends, self.foes) if name in friendly else (self.foes, self.friends)
            for name in state.combatants
        }

    def _do(self, command: Command) -> None:
        decision = self._rulebook.decide_in_place(self.state, command, self._dice)
        if not _UPSETTING.isdisjoint(decision.kinds):
            for side in self._sides:
                side.recount()
                if not _REARMING.isdisjoint(decision.kinds):
                    side.arm()
        if self._watch:
            self._watch(decision)
            self._dice.used.clear()

    def play(self) -> int:
        """Play on until a side has fallen and every blow has landed, and give the round in which it did."""
        state, friends, foes = self.state, self.friends, self.foes
        last = state.round + MOST_ROUNDS - 1
        while (friends.standing and foes.standing) or self._awaits_a_blow():
            self._dice.begin_turn(state.round, state.active, state.nth)
            for who in state.combatants.values():
                if who.offer:
                    self._resist(who)
            if state.active and stands(active := state.combatants[state.active]):
                self._take_turn(active)
                if not ((friends.standing and foes.standing) or self._awaits_a_blow()):
                    break
            self._do(_NEXT)
            if state.round > last:
                return last
        return state.round

    def beyond_help(self) -> list[str]:
        """Once it is played: the dying of a side with nobody left standing."""
        beaten = (side for side in self._sides if not side.standing)
        return [who.name for side in beaten for who in side.members if who.dying and not who.left]

    def _awaits_a_blow(self) -> bool:
        """Under simultaneous initiative, one that has yet to land may still fell the winners."""
        return bool(self.state.deferred) and any(map(takes_part, self.state.combatants.values()))

    def _resist(self, who: Combatant) -> None:
        """The collapsed don't try, since waking does not bring them back into the fight."""
        if stands(who) and is_possible(self._rulebook, self.state, who, Resist):
            self._do(Resist(who.name))

    def _take_turn(self, who: Combatant) -> None:
        rulebook, state = self._rulebook, self.state
        own, other = self._own_and_other[who.name]
        if who.moves:
            self._choose_moves(who)
        if not unable(who):
            if who.prone and is_possible(rulebook, state, who, Stand):
                self._do(Stand())
            may_act = not own.abilities[who.name] or self._use_abilities(who, own, other)
            while may_act and self._attack(who, own, other):
                may_act = bool(who.activity) and stands(who) and not unable(who)
            if who.weapon in who.empty and is_possible(rulebook, state, who, Load):
                self._do(Load())
        if not who.attacked and self._tactics[own].defends:
            self._parry(who, MOST)

    def _use_abilities(self, who: Combatant, own: Side, other: Side) -> bool:
        """No more uses than it has abilities, since some cost nothing. False if it can do nothing further."""
        tactics, defended = self._tactics[own], self._tactics[other].defends
        for _ in own.abilities[who.name] if tactics.uses_abilities else ():
            if not other.standing:
                break
            target = tactics.target(self.state, other.standing, other, self._dice)
            if not (
                commands := best_use(self._rulebook, self.state, who, own, other, target, defended=defended)
            ):
                break
            self._do(commands[0])
            for further in commands[1:]:
                if isinstance(further, Attack) and (attack := self._further(who, further)):
                    self._do(attack)
            if who.moves:
                self._choose_moves(who)
            if not stands(who) or unable(who):
                return False
        return True

    def _further(self, who: Combatant, attack: Attack) -> Attack | None:
        """On another victim of a blast, unless its check has failed."""
        return None if has_just_failed(who) else accepted(self._rulebook, self.state, attack)

    def _parry(self, who: Combatant, wanted: int) -> None:
        if amount := min(wanted, most_to_parry(self._rulebook, self.state, who)):
            self._do(Parry(amount, actor=who.name))

    def _attack(self, who: Combatant, own: Side, other: Side) -> bool:
        """False if it can make none."""
        tactics, weapon, foes = self._tactics[own], own.weapons[who.name], other.standing
        if not can_afford_an_attack(self.state, who, weapon):
            return False
        closing = None
        if who.zone and foes:
            plan = self._get_into_place(who, own, other)
            foes, closing = plan.targets, plan.closing
        while foes:
            target = tactics.target(self.state, foes, other, self._dice)
            defended = self._tactics[other].defends
            if command := readiest_attack(
                self._rulebook, self.state, who, weapon, target, defended=defended, closing=closing
            ):
                break
            foes = [foe for foe in foes if foe is not target]
        else:
            return False
        if not command.charge and (wanted := tactics.parry(self.state, who, own, target, other)) > 0:
            self._parry(who, wanted)
        self._do(command)
        if who.zone and who.sheet.hidden:  # or it would never bar a way or give a flank
            self._do(Reveal((who.name,)))
        if target.offer:
            self._resist(target)
        if who.moves:
            self._choose_moves(who)
        return True

    def _get_into_place(self, who: Combatant, own: Side, other: Side) -> Manoeuvre:
        """It makes at most one move of its own, and then attacks only from where that has brought it."""
        rulebook, state, careful = self._rulebook, self.state, self._tactics[own].uses_the_ground
        if not (plan := manoeuvre(rulebook, state, who, own, other, careful=careful)).move_to:
            return plan
        move = possible_move(state, who, plan.move_to)
        if move.why_not or any(rulebook.objections(state, who, move.command)):
            return Manoeuvre()
        self._do(move.command)
        plan = manoeuvre(rulebook, state, who, own, other, careful=careful)
        is_ready = can_afford_an_attack(self.state, who, own.weapons[who.name]) and not plan.closing
        return Manoeuvre(plan.targets if is_ready else [])

    def _choose_moves(self, who: Combatant) -> None:
        if is_possible(self._rulebook, self.state, who, Choose):
            self._do(Choose(_MOVE * who.moves, actor=who.name))
