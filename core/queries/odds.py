"""The exact chances of an attack. Every roll goes through the rules that would decide it."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate, product
from math import prod

from msgspec import Struct
from msgspec.structs import replace

from core.basics import options
from core.basics.blow import Blow, Critical, Outcome
from core.basics.figures import down_at, total
from core.basics.marks import is_of_a_mark
from core.basics.weapons import ability_called
from core.engine.book import Rulebook
from core.engine.dice import Dice
from core.engine.messages import refuse
from core.engine.state import State
from core.queries.actions import defences, may_attack, position_of
from core.queries.chances import DEPTH, every_way, open_ended
from core.queries.searching import first_where
from core.rules.abilities import using
from core.rules.attack import area, criticals, damage, harm
from core.rules.attack.attacks import declare_attack
from core.rules.attack.reactions import NO_REACTION
from events.combat.attacks import Attack, Harm
from events.combat.defence import Parry
from events.combat.turns import ActivationBegan
from events.conditions.effects import Effects
from events.dice import Sum, Term
from events.errors import Refusal
from events.setup.equipment import SEVERITIES
from events.text import signed

_NEGLIGIBLE = 1e-15
_SHALLOW = 3  # enough for the chance to hit, unless a roll of 400 is needed


class Odds(Struct, frozen=True):
    """Chances run from 0 to 1, and means count a miss as 0."""

    attacker: str
    target: str
    modifier: int  # all that is added to the roll, before any reaction
    hit: float
    mean_damage: float
    mean_with_criticals: float
    criticals: dict[str, float]  # by the worst severity earned
    drop: float  # that the target ends up down, unconscious or dead
    marks: tuple[Term, ...] = ()  # what marks add to the modifier
    damage_marks: tuple[Term, ...] = ()

    def __str__(self) -> str:
        severities = "  ".join(f"{severity} {chance:.1%}" for severity, chance in self.criticals.items())
        marks = [f"{signed(term.value)} {term.note} ({term.who})" for term in self.marks]
        marks += [f"{signed(term.value)} damage {term.note} ({term.who})" for term in self.damage_marks]
        return (
            f"{self.attacker} attacks {self.target} at {signed(self.modifier)}: {self.hit:.1%} to hit, "
            f"{self.drop:.1%} to drop.\n"
            f"Mean damage {self.mean_damage:.1f} ({self.mean_with_criticals:.1f} with criticals).\n"
            f"Criticals: {severities}"
        ) + (f"\nWith marks: {', '.join(marks)}." if marks else "")


class ParrySplit(Struct, frozen=True):
    """What giving up this much OB does, if the whole pool and any shield meet the target's answer."""

    parry: int
    pool: int
    hit: float
    hit_back: float


def odds_of(rulebook: Rulebook, state: State, command: Attack) -> Odds:
    """A refusal of turn, activity or stun is passed over, so that one can ask ahead."""
    if area.has_typed_roll(command) or area.shares_a_roll(command):
        raise Refusal("Odds are for an attack not yet rolled. Leave out the roll.")
    refuse(None if command.force else position_of(rulebook, state, command).why_not)
    hit = mean = extra = drop = 0.0
    severities = dict.fromkeys(SEVERITIES, 0.0)
    groups = _blow_groups(rulebook, state, command)
    for group in groups:
        for earned, damages in group.hits_by_criticals():
            chance = sum(damages.values())
            hit += chance
            mean += sum(amount * part for amount, part in damages.items())
            if earned:
                severities[max(critical.severity for critical in earned)] += chance
            further, drops = group.consequences(earned, damages)
            extra += further
            drop += drops
    blow = groups[0].blow
    modifier = total(term for term in blow.terms if term.rule != "reaction")
    hit, mean, extra, drop = (round(value, 12) for value in (hit, mean, mean + extra, drop))
    severities = {severity: round(chance, 12) for severity, chance in severities.items()}
    marks = (tuple(filter(is_of_a_mark, terms)) for terms in (blow.terms, blow.damage_terms))
    return Odds(blow.attacker.name, blow.target.name, modifier, hit, mean, extra, severities, drop, *marks)


def parry_split(rulebook: Rulebook, state: State, command: Attack, amount: int) -> ParrySplit:
    """The command must name its attacker."""
    command = replace(command, charge=False, **NO_REACTION)
    after = after_parry(rulebook, state, command.actor, amount)
    hit, hit_back = _hit_chance(rulebook, after, command), _hit_back(rulebook, after, command)
    return ParrySplit(amount, after.combatants[command.actor].pool, hit, hit_back)


def after_parry(rulebook: Rulebook, state: State, name: str, amount: int) -> State:
    parry = Parry(amount, actor=name, force=True)
    return rulebook.decide(state, parry, Dice(parry, "")).state if amount else state


def _hit_chance(rulebook: Rulebook, state: State, command: Attack) -> float:
    groups = _blow_groups(rulebook, state, command)
    return round(sum(chance for group in groups for _, chance in group.hits(_SHALLOW)), 12)


def _hit_back(rulebook: Rulebook, state: State, command: Attack) -> float:
    """The chance that the target, in its own turn, hits the attacker through every defence."""
    later = rulebook.evolve(state.copy(), [ActivationBegan(command.target)])
    answer = Attack(command.actor, actor=command.target, force=True)
    if not may_attack(rulebook, later, answer):
        return 0.0
    held = defences(rulebook, later, answer)
    return _hit_chance(rulebook, later, replace(answer, pool=held.pool, shield=bool(held.shield)))


def _blow_groups(rulebook: Rulebook, state: State, command: Attack) -> list["_BlowGroup"]:
    command = replace(command, force=True)

    def declared(dice: Dice) -> tuple[State, Blow]:
        decision = rulebook.begin(state.copy(), command, dice)
        return decision.state, declare_attack(decision, command)

    groups: dict[int, _BlowGroup] = {}
    cast = _chance_to_cast(rulebook, state, command)
    for (after, blow), chance in every_way(command, declared):
        lowered = total(blow.severity_terms)
        group = groups.get(lowered) or groups.setdefault(lowered, _BlowGroup(rulebook, after, blow))
        group.modifiers[total(blow.terms)] += chance * cast
    return list(groups.values())


def _chance_to_cast(rulebook: Rulebook, state: State, command: Attack) -> float:
    """That of any check which its ability needs first."""
    ability, who = command.ability and ability_called(state, command.ability), state.actor_of(command)
    if not (ability and ability.skill and who) or command.also:
        return 1.0

    def passes(dice: Dice) -> bool:
        return using.check_before_attacking(rulebook.decision(state, command, dice), who, ability).succeeded

    return sum(chance for has_passed, chance in every_way(command, passes) if has_passed)


class _BlowGroup:
    """Blows that differ in nothing but what is added to the roll."""

    def __init__(self, rulebook: Rulebook, state: State, blow: Blow) -> None:
        pair = {who.name: replace(who, engaged=()) for who in (blow.attacker, blow.target)}
        self._state = replace(state, combatants=pair)  # small, as it is copied often
        self._rulebook, self._hooks = rulebook, rulebook.hooks_in(state)
        self.blow = blow
        wards = sum(mark.ward for mark in blow.target.marks)
        self._enough = max(0, blow.target.hp - down_at(state, blow.target)) + wards
        # A broken ward takes its mark's penalty with it, so below this, more damage may help the target.
        self._steady_from = wards if any(mark.ward and mark.rolls < 0 for mark in blow.target.marks) else 0
        self.modifiers: dict[int, float] = defaultdict(float)
        self._results: dict[tuple[str, str], dict[tuple[Effects, ...], float]] = {}
        self._to_drop: dict[Effects, int] = {}  # the least damage that drops the target, with only these

    def hits(self, depth: int) -> Iterator[tuple[Outcome, float]]:
        fumble = self.blow.weapon.fumble
        rolls = open_ended(options.attack_opens(self._state), above=fumble, depth=depth)
        # By first face and total. 100 stands for any first face that does not fumble.
        totals: dict[tuple[int, int], float] = defaultdict(float)
        for modifier, chance in self.modifiers.items():
            for face in range(1, fumble + 1):
                totals[face, face + modifier] += chance / 100
            for value, part in rolls:
                if chance * part < _NEGLIGIBLE:
                    break
                totals[100, value + modifier] += chance * part
        for (face, reached), chance in totals.items():
            assess = partial(self._assess, Sum(reached, (), reached, faces=(face,)))
            for outcome, part in every_way(self.blow.command, assess):
                if outcome.result == "hit":
                    yield outcome, chance * part

    def _assess(self, roll: Sum, dice: Dice) -> Outcome:
        return damage.assess(self._hooks, self._state, dice, self.blow, roll)

    def hits_by_criticals(self) -> Iterable[tuple[tuple[Critical, ...], dict[int, float]]]:
        """Each set of criticals that a hit can earn, and the chance of each damage that comes with it."""
        found: dict[tuple[tuple[str, str], ...], tuple[tuple[Critical, ...], dict[int, float]]] = {}
        for hit, chance in self.hits(DEPTH):
            key = tuple((critical.kind, critical.severity) for critical in hit.criticals)
            _, damages = found.get(key) or found.setdefault(key, (hit.criticals, defaultdict(float)))
            damages[hit.damage] += chance
        return found.values()

    def consequences(self, earned: tuple[Critical, ...], damages: dict[int, float]) -> tuple[float, float]:
        """What these hits add to the mean of the criticals' extra hits, and to the chance of a drop."""
        unsteady = [amount for amount in damages if amount < self._steady_from]
        amounts = sorted(damages.keys() - unsteady)
        at_least = [*accumulate((damages[amount] for amount in reversed(amounts)), initial=0.0)][::-1]
        amounts = amounts[: bisect_left(amounts, self._enough)]  # the rest are sure to drop it
        given = criticals.effects_given(self.blow)
        extra_hits = drop = 0.0
        for way in product(*(self._results_of(critical).items() for critical in earned)):
            effects, part = sum((each for each, _ in way), given), prod(chance for _, chance in way)
            extra_hits += part * sum(each.hits for each in effects)
            drop += part * at_least[self._first_to_drop(effects, amounts)]
            drop += part * sum(damages[amount] for amount in unsteady if self._drops(effects, amount))
        return extra_hits * sum(damages.values()), drop

    def _results_of(self, critical: Critical) -> dict[tuple[Effects, ...], float]:
        """What one critical may bring from its table, which is nothing if no table is rolled on."""
        key = critical.kind, critical.severity
        if key not in self._results:
            results = self._results[key] = defaultdict(float)
            roll = partial(criticals.roll, self._hooks, self._state, blow=self.blow, earned=(critical,))
            for rolled, chance in every_way(self.blow.command, roll):
                results[tuple(each.effects for each in rolled)] += chance
        return self._results[key]

    def _first_to_drop(self, effects: tuple[Effects, ...], amounts: Sequence[int]) -> int:
        """Among amounts where more never helps the target, the least that drops it can be searched for."""
        if not amounts:
            return 0
        guess = bisect_left(amounts, self._likely_to_drop(effects))
        return first_where(partial(self._drops, effects), amounts, guess)

    def _likely_to_drop(self, effects: tuple[Effects, ...]) -> int:
        """Only where the search begins: a bad guess costs time, and changes no answer."""
        hits = sum(each.hits for each in effects)
        if len(effects) < 2:
            return self._enough - hits
        for each in effects:
            if each not in self._to_drop:
                self._to_drop[each] = self._first_to_drop((each,), range(self._enough))
        return min(self._to_drop[each] + each.hits for each in effects) - hits

    def _drops(self, effects: tuple[Effects, ...], amount: int) -> bool:
        blow = self.blow
        decision = self._rulebook.decision(self._state.copy(), blow.command, Dice(blow.command, ""))
        harm.land(decision, Harm(blow.attacker.name, blow.target.name, amount, effects))
        target = decision.state.combatants[blow.target.name]
        return not target.alive or target.collapsed or target.stun == "unconscious"
