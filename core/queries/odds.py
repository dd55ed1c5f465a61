"""The exact chances of an attack. Every roll goes through the rules that would decide it."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import product
from math import prod

from msgspec import Struct
from msgspec.structs import replace

from core.basics.blow import Blow, Critical, Outcome
from core.basics.figures import total
from core.basics.options import option
from core.basics.weapons import in_hand
from core.engine.decision import Decision
from core.engine.dice import Dice, typed_dice
from core.engine.extension import BEFORE
from core.engine.state import FULL_ACTIVITY, State
from core.notation import read_effects
from core.queries.chances import DEPTH, every_way, open_ended
from core.rulebook import decide, evolve
from core.rules.attack import criticals, damage, harm
from core.rules.attack.attacks import wind_up
from core.rules.attack.defence import parry_limit, shield_unusable, usable_pool
from events.combat.attacks import Attack, Harm
from events.combat.defence import Parry
from events.combat.turns import ActivationBegan
from events.conditions.effects import Effects
from events.dice import Sum
from events.errors import Refusal
from events.setup.weapons import SEVERITIES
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

    def __str__(self) -> str:
        severities = "  ".join(f"{severity} {chance:.1%}" for severity, chance in self.criticals.items())
        return (
            f"{self.attacker} attacks {self.target} at {signed(self.modifier)}: {self.hit:.1%} to hit, "
            f"{self.drop:.1%} to drop.\n"
            f"Mean damage {self.mean_damage:.1f} ({self.mean_with_criticals:.1f} with criticals).\n"
            f"Criticals: {severities}"
        )


class Split(Struct, frozen=True):
    """What giving up this much OB does, if the whole pool and any shield meet the target's answer."""

    parry: int
    pool: int
    hit: float
    hit_back: float


def odds_of(state: State, command: Attack) -> Odds:
    """A refusal of turn, activity or stun is passed over, so that one can ask ahead."""
    if "roll" in typed_dice(command) or command.total is not None:
        raise Refusal("Odds are for an attack not yet rolled. Leave out the roll.")
    hit = mean = extra = drop = 0.0
    severities = dict.fromkeys(SEVERITIES, 0.0)
    swings = _swings(state, command)
    for swing in swings:
        for outcome, chance in swing.hits(DEPTH):
            hit += chance
            mean += chance * outcome.damage
            if outcome.criticals:
                severities[max(critical.severity for critical in outcome.criticals)] += chance
            further, drops = swing.aftermath(outcome)
            extra += chance * further
            drop += chance * drops
    blow = swings[0].blow
    modifier = total(term for term in blow.terms if term.rule != "reaction")
    hit, mean, extra, drop = (round(value, 12) for value in (hit, mean, mean + extra, drop))
    severities = {severity: round(chance, 12) for severity, chance in severities.items()}
    return Odds(blow.attacker.name, blow.target.name, modifier, hit, mean, extra, severities, drop)


def parry_splits(state: State, command: Attack, step: int = 10) -> list[Split]:
    """Empty unless the attacker may still parry."""
    who = state.combatants.get(command.actor or state.active)
    if not (who and state.round) or who.given_up or who.attacked:
        return []
    command = replace(command, actor=who.name, dodge=None, block=None, deflect=None)
    command = replace(command, react_cost=None, react_skill=None, charge=False)
    limit = parry_limit(state, who)
    splits = []
    for amount in sorted({*range(0, limit, step * (1 + limit // (30 * step))), limit}):
        parry = Parry(amount, actor=who.name, force=True)
        after = decide(state, parry, Dice(parry, "")).state if amount else state
        pool = after.combatants[who.name].pool
        splits.append(Split(amount, pool, _hit_chance(after, command), _hit_back(after, command)))
    return splits


def _hit_chance(state: State, command: Attack) -> float:
    return round(sum(chance for swing in _swings(state, command) for _, chance in swing.hits(_SHALLOW)), 12)


def _hit_back(state: State, command: Attack) -> float:
    later = evolve(state.copy(), [ActivationBegan(command.target)])
    foe, who = later.combatants[command.target], later.combatants[command.actor]
    foe.activity, foe.empty = FULL_ACTIVITY, ()
    ranged = in_hand(later, foe).attack != "melee"
    for shield in dict.fromkeys((not shield_unusable(later, who, "" if ranged else None), False)):
        pool = usable_pool(who, ranged=ranged, shield=shield)
        try:
            return _hit_chance(later, Attack(who.name, actor=foe.name, pool=pool, shield=shield))
        except Refusal:
            continue
    return 0.0


def _swings(state: State, command: Attack) -> list["_Swing"]:
    command = replace(command, force=True)

    def wound_up(dice: Dice) -> tuple[State, Blow]:
        decision = Decision(state, command, dice)
        for hook in BEFORE.hooks(state):
            hook(decision, command)
        return decision.state, wind_up(decision, command)

    swings: dict[int, _Swing] = {}
    for (after, blow), chance in every_way(command, wound_up):
        lowered = total(blow.severity_terms)
        swing = swings.get(lowered) or swings.setdefault(lowered, _Swing(after, blow))
        swing.modifiers[total(blow.terms)] += chance
    return list(swings.values())


class _Swing:
    """Blows that differ in nothing but what is added to the roll."""

    def __init__(self, state: State, blow: Blow) -> None:
        pair = {who.name: who for who in (blow.attacker, blow.target)}
        self._state = replace(state, combatants=pair)  # small, as it is copied often
        self.blow = blow
        self.modifiers: dict[int, float] = defaultdict(float)
        self._results: dict[tuple[str, str], dict[Effects, float]] = {}
        self._combined: dict[tuple[tuple[str, str], ...], list[tuple[tuple[Effects, ...], float]]] = {}
        self._aftermaths: dict[tuple[object, ...], tuple[float, float]] = {}
        self._to_drop: dict[tuple[Effects, ...], int] = {}

    def hits(self, depth: int) -> Iterator[tuple[Outcome, float]]:
        fumble = self.blow.weapon.fumble
        rolls = open_ended(low=option(self._state, "attack-low") == "on", above=fumble, depth=depth)
        totals: dict[tuple[int, int], float] = defaultdict(float)  # by a first face of its kind, and total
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
        return damage.assess(self._state, dice, self.blow, roll)

    def aftermath(self, hit: Outcome) -> tuple[float, float]:
        """The mean of its criticals' extra hits, and the chance that the target drops."""
        damage = min(hit.damage, max(0, self.blow.target.hp))  # more can't drop it any further
        key = damage, *((critical.kind, critical.severity) for critical in hit.criticals)
        if key not in self._aftermaths:
            ways = self._effects(hit.criticals)
            self._aftermaths[key] = (
                sum(part * each.hits for effects, part in ways for each in effects),
                sum(part for effects, part in ways if damage >= self._damage_to_drop(effects)),
            )
        return self._aftermaths[key]

    def _effects(self, earned: tuple[Critical, ...]) -> list[tuple[tuple[Effects, ...], float]]:
        key = tuple((critical.kind, critical.severity) for critical in earned)
        if key not in self._combined:
            if typed := self.blow.command.effect:
                tables = [{read_effects(typed): 1.0}]
            else:
                tables = [self._table(each) for each in earned if criticals.by_table(self._state, earned)]
            ways = product(*(table.items() for table in tables))
            self._combined[key] = [(tuple(e for e, _ in way), prod(p for _, p in way)) for way in ways]
        return self._combined[key]

    def _table(self, critical: Critical) -> dict[Effects, float]:
        key = critical.kind, critical.severity
        if key not in self._results:
            results = self._results[key] = defaultdict(float)
            roll = partial(criticals.roll_on_tables, self._state, blow=self.blow, earned=(critical,))
            for rolled, chance in every_way(self.blow.command, roll):
                results[rolled[0][2]] += chance
        return self._results[key]

    def _damage_to_drop(self, effects: tuple[Effects, ...]) -> int:
        """More damage never helps the target, so the least that drops it can be found by halving."""
        if effects not in self._to_drop:
            amounts = range(max(0, self.blow.target.hp))
            self._to_drop[effects] = bisect_left(amounts, True, key=partial(self._drops, effects))
        return self._to_drop[effects]

    def _drops(self, effects: tuple[Effects, ...], amount: int) -> bool:
        blow = self.blow
        decision = Decision(self._state, blow.command, Dice(blow.command, ""))
        harm.land(decision, Harm(blow.attacker.name, blow.target.name, amount, effects))
        target = decision.state.combatants[blow.target.name]
        return not target.alive or target.collapsed or target.stun == "unconscious"
