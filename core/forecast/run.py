"""One run: a fight played to its end. It asks the rules what is legal, and has them decide each command."""

from collections.abc import Callable
from functools import partial

from core.basics import skills
from core.basics.figures import ob
from core.basics.options import is_friend
from core.basics.weapons import in_hand, weapons
from core.engine.book import Rulebook
from core.engine.decision import Decision
from core.engine.state import Combatant
from core.forecast.dice import RunDice
from core.forecast.situation import Situation, stands
from core.forecast.tactics import Tactics
from core.queries.actions import can_afford_an_attack, is_possible, limits, readiest_attack
from core.rules.actions.acting import unable
from events.base import Command
from events.combat.activity import Load, Stand
from events.combat.criticals import Choose, CriticalMove
from events.combat.defence import Parry
from events.combat.turns import Next
from events.conditions.stun import Resist
from events.setup.equipment import Weapon

MOST_ROUNDS = 100  # after which it is a draw
_NEXT = Next()
_MOVE: tuple[CriticalMove] = ("damage",)

Watch = Callable[[Decision], None]


class Side:
    def __init__(self, members: list[Combatant], tactics: Tactics) -> None:
        self.members = members
        self.tactics = tactics

    def standing(self) -> list[Combatant]:
        return list(filter(stands, self.members))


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
        for command in situation.opening:
            self._do(command)
        self._friendly = {name for name, who in state.combatants.items() if is_friend(state, who)}
        everyone = state.combatants.values()
        self.friends = Side([who for who in everyone if who.name in self._friendly], tactics[0])
        self.foes = Side([who for who in everyone if who.name not in self._friendly], tactics[1])
        self._spells = [weapon for weapon in weapons(state).values() if weapon.attack == "spell"]

    def _do(self, command: Command) -> None:
        self._dice.used.clear()
        decision = self._rulebook.decide_in_place(self.state, command, self._dice)
        if self._watch:
            self._watch(decision)

    def play(self) -> int:
        """Play on until a side has fallen, and give the round in which it did."""
        state, last = self.state, self.state.round + MOST_ROUNDS - 1
        everyone = state.combatants.values()
        while self._goes_on():
            self._dice.begin_turn(state.round, state.active)
            for who in everyone:
                if who.offer:
                    self._resist(who)
            if state.active and stands(active := state.combatants[state.active]):
                self._take_turn(active)
                if not self._goes_on():
                    break
            self._do(_NEXT)
            if state.round > last:
                return last
        return state.round

    def _goes_on(self) -> bool:
        """A blow that has yet to land may still fell the winners."""
        both_stand = any(map(stands, self.friends.members)) and any(map(stands, self.foes.members))
        return both_stand or bool(self.state.deferred)

    def _resist(self, who: Combatant) -> None:
        if stands(who) and is_possible(self._rulebook, self.state, who, Resist):
            self._do(Resist(who.name))

    def _take_turn(self, who: Combatant) -> None:
        rulebook, state = self._rulebook, self.state
        own, other = (self.friends, self.foes) if who.name in self._friendly else (self.foes, self.friends)
        if who.moves:
            self._choose_moves(who)
        if not unable(who):
            if who.prone and is_possible(rulebook, state, who, Stand):
                self._do(Stand())
            while self._attack(who, own, other) and who.activity and not unable(who):
                pass
            if who.weapon in who.empty and is_possible(rulebook, state, who, Load):
                self._do(Load())
        if own.tactics.defends and not who.attacked:
            self._parry(who, 1)

    def _parry(self, who: Combatant, share: float) -> None:
        if amount := int(share * limits(self._rulebook, self.state, who).parry):
            self._do(Parry(amount))

    def _best_weapon(self, who: Combatant) -> Weapon:
        """The one in hand, or a spell that it is better with."""
        known = (spell for spell in self._spells if not spell.hands and skills.training(who.sheet, spell))
        return max((in_hand(self.state, who), *known), key=partial(ob, self.state, who))

    def _attack(self, who: Combatant, own: Side, other: Side) -> bool:
        """False if it can make none."""
        state, foes = self.state, other.standing()
        weapon = self._best_weapon(who) if self._spells and who.sheet.skills else in_hand(state, who)
        while foes and can_afford_an_attack(who, weapon):
            target = own.tactics.target(foes, self._dice)
            if command := readiest_attack(
                self._rulebook, state, who, weapon, target, defended=other.tactics.defends
            ):
                break
            foes = [foe for foe in foes if foe is not target]
        else:
            return False
        if share := own.tactics.parry(who, own.members):
            self._parry(who, share)
        self._do(command)
        if target.offer:
            self._resist(target)
        if who.moves:
            self._choose_moves(who)
        return True

    def _choose_moves(self, who: Combatant) -> None:
        if is_possible(self._rulebook, self.state, who, Choose):
            self._do(Choose(_MOVE * who.moves, actor=who.name))
