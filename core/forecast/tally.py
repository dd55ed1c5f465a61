"""What many runs came to. A tally's size does not depend on how many they were, nor on their order."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from core.basics.options import in_party
from core.engine.book import Rulebook
from core.forecast.dice import RunDice
from core.forecast.run import Run, Watch
from core.forecast.situation import Situation
from core.forecast.tactics import TACTICS

WON, DRAWN, LOST = range(3)


class Badness(NamedTuple):
    """How a run went for the party. Of two, the worse is the greater."""

    result: int
    dead: int
    dropped: int
    hurt: int  # twentieths of its hit points lost


class Plan(NamedTuple):
    """All that settles how each run goes."""

    situation: Situation
    changed: Situation | None = None  # which is played on the same dice
    seed: str = ""
    tactics: tuple[str, str] = ("careful", "careful")  # the party's side, and the foes

    def headcount(self) -> int:
        return self.situation.headcount() + (self.changed.headcount() if self.changed else 0)

    def run(self, rulebook: Rulebook, situation: Situation, number: int, watch: Watch | None = None) -> Run:
        ours, theirs = self.tactics
        return Run(rulebook, situation, (TACTICS[ours], TACTICS[theirs]), RunDice(self.seed, number), watch)


@dataclass
class Tally:
    rounds: Counter[int] = field(default_factory=Counter)
    dropped: Counter[str] = field(default_factory=Counter)
    dead: Counter[str] = field(default_factory=Counter)
    endings: Counter[Badness] = field(default_factory=Counter)
    examples: dict[Badness, int] = field(default_factory=dict)  # the first run that ended so

    @property
    def wins(self) -> int:
        return sum(count for ending, count in self.endings.items() if ending.result == WON)

    def count(self, number: int, run: Run, rounds: int) -> Badness:
        state, everyone = run.state, run.state.combatants.values()
        self.rounds[rounds] += 1
        self.dropped.update([who.name for who in everyone if who.collapsed or not who.alive])
        dead = {who.name for who in everyone if not who.alive}.union(run.beyond_help())
        self.dead.update(dead)
        party = [who for who in run.friends.members if in_party(state, who)]
        lost = sum(who.figures.max_hp - max(who.hp, 0) for who in party)
        ending = Badness(
            DRAWN + bool(run.foes.standing) - bool(run.friends.standing),
            sum(who.name in dead for who in party),
            sum(who.collapsed or not who.alive for who in party),
            20 * lost // (sum(who.figures.max_hp for who in party) or 1),
        )
        self.endings[ending] += 1
        self.examples.setdefault(ending, number)
        return ending

    def add(self, other: "Tally") -> None:
        self.rounds += other.rounds
        self.dropped += other.dropped
        self.dead += other.dead
        self.endings += other.endings
        for ending, number in other.examples.items():
            self.examples[ending] = min(number, self.examples.get(ending, number))


@dataclass
class Tallies:
    """Of a plan. The last two count its runs by what the change made: one more (1), one fewer (−1) or 0."""

    plain: Tally = field(default_factory=Tally)
    changed: Tally = field(default_factory=Tally)
    wins: Counter[int] = field(default_factory=Counter)
    deaths: Counter[int] = field(default_factory=Counter)

    def add(self, other: "Tallies") -> None:
        self.plain.add(other.plain)
        self.changed.add(other.changed)
        self.wins += other.wins
        self.deaths += other.deaths


def play_runs(rulebook: Rulebook, plan: Plan, numbers: range) -> Tallies:
    tallies = Tallies()

    def ending(tally: Tally, situation: Situation, number: int) -> Badness:
        run = plan.run(rulebook, situation, number)
        return tally.count(number, run, run.play())

    for number in numbers:
        plain = ending(tallies.plain, plan.situation, number)
        if plan.changed:
            changed = ending(tallies.changed, plan.changed, number)
            tallies.wins[(changed.result == WON) - (plain.result == WON)] += 1
            tallies.deaths[bool(changed.dead) - bool(plain.dead)] += 1
    return tallies
