"""Forecasts that stop at a margin. The stop depends on the results, so its coverage has to be shown."""

import json
import random
from collections import Counter, defaultdict
from functools import cache
from math import comb

import pytest

from core.forecast.tally import LOST, WON, Badness, Tallies
from fightlog import Refusal
from fightlog.forecasts.batches import Batches
from projections.forecasts.request import MOST_RUNS, ForecastRequest
from projections.forecasts.stopping import LOOK, Stop, difference_margin, share_margin
from tests.forecasts.scene import a_run, first_to_hit, paper
from tests.support import LONG

SIMPLE = {"tactics": "simple"}


def exact_coverage(outcomes, truth, within, estimate_and_margin):
    """The chance of stopping within the margin of the truth, summed over every way that the looks can go.

    `outcomes` has the chance of each count in one look. What is too unlikely to follow counts as a miss.
    """
    outcomes = [(count, chance) for count, chance in outcomes.items() if chance > 1e-7]
    going, runs, covered = {0: 1.0}, 0, 0.0
    while going:
        runs, reached = runs + LOOK, defaultdict(float)
        for count, chance in going.items():
            for more, then in outcomes:
                reached[count + more] += chance * then
        going = {}
        for count, chance in reached.items():
            estimate, margin = estimate_and_margin(count, runs)
            if margin <= within:
                covered += chance * (abs(estimate - truth) <= margin)
            elif chance > 1e-7:
                going[count] = chance
    return covered


@cache
def _of_a_share(wins, runs):
    return wins / runs, share_margin(wins / runs, runs)


@cache
def _of_a_difference(count, runs):
    gained, lost = count.real / runs, count.imag / runs
    return gained - lost, difference_margin(gained, lost, runs)


def coverage(chance, within):
    outcomes = {n: comb(LOOK, n) * chance**n * (1 - chance) ** (LOOK - n) for n in range(LOOK + 1)}
    return exact_coverage(outcomes, chance, within, _of_a_share)


def paired_coverage(gain, loss, within):
    """A complex number holds the two counts, since it adds as they do."""
    outcomes = {
        complex(up, down): comb(LOOK, up)
        * comb(LOOK - up, down)
        * gain**up
        * loss**down
        * same ** (LOOK - up - down)
        for same in [max(0, 1 - gain - loss)]
        for up in range(LOOK + 1)
        for down in range(LOOK + 1 - up)
    }
    return exact_coverage(outcomes, gain - loss, within, _of_a_difference)


@pytest.mark.parametrize(("points", "steps"), [(3, 50), (5, 100), (10, 200), (15, 400), (20, 400)])
def test_the_true_chance_is_within_the_margin_at_least_19_times_in_20_whatever_it_is(points, steps):
    """Winning and losing are alike to the margin, so half of the range will do."""
    steps *= 10 if LONG else 1
    assert _of_a_share(3, LOOK)[1] == pytest.approx(_of_a_share(LOOK - 3, LOOK)[1])
    assert min(coverage(n / steps, points / 100) for n in range(steps // 2 + 1)) >= 0.95


@pytest.mark.parametrize(("points", "most", "steps"), [(20, 1, 7), (10, 0.25, 5), (3, 0.04, 4)])
def test_so_is_the_true_difference_whatever_the_chances_that_a_pair_gains_and_loses(points, most, steps):
    steps *= 4 if LONG else 1
    pairs = [(up, down) for up in range(steps + 1) for down in range(min(up, steps - up) + 1)]
    assert min(paired_coverage(*(most * n / steps for n in pair), points / 100) for pair in pairs) >= 0.95


def _stopped(dice, ways, within):
    """Pairs of runs with these chances of each pair of results, counted as a forecast counts them."""
    batches = Batches(paper_plan(), Stop(MOST_RUNS, within))
    while not batches.is_done:
        numbers, tallies = batches.next().numbers, Tallies()
        for (plain, changed), count in Counter(
            dice.choices(list(ways), ways.values(), k=len(numbers))
        ).items():
            tallies.plain.endings[Badness(plain, 0, 0, 0)] += count
            tallies.changed.endings[Badness(changed, 0, 0, 0)] += count
            tallies.wins[(changed == WON) - (plain == WON)] += count
            tallies.deaths[0] += count
        batches.add(numbers, tallies)
    return batches.tallies, batches.counted


@cache
def paper_plan():
    return paper().forecasts().forecasting(ForecastRequest()).plan


@pytest.mark.parametrize(("both", "gain", "loss"), [(0.5, 0.05, 0), (0.3, 0.25, 0.1), (0.88, 0.11, 0)])
def test_a_forecast_that_waits_for_several_margins_is_honest_about_each(both, gain, loss):
    ways = {(WON, WON): both, (LOST, WON): gain, (WON, LOST): loss, (LOST, LOST): 1 - both - gain - loss}
    dice, stop, covered = random.Random(1), Stop(MOST_RUNS, 0.1), Counter()
    for _ in range(500):
        tallies, runs = _stopped(dice, ways, stop.within)
        plain, changed = tallies.plain.wins / runs, tallies.changed.wins / runs
        covered["plain"] += abs(plain - both - loss) <= stop.margin(plain, runs)
        covered["changed"] += abs(changed - both - gain) <= stop.margin(changed, runs)
        covered["difference"] += abs(changed - plain - gain + loss) <= stop.paired_margin(tallies.wins)
    assert min(covered.values()) >= 475


@pytest.mark.parametrize(("own", "other"), [(40, 30), (80, 40)])
def test_at_least_19_forecasts_in_20_of_a_duel_with_known_odds_are_within_their_margin(own, other):
    fight, exact = paper(f"ob={own}", f"ob={other}"), first_to_hit(own / 100, other / 100)
    forecasts = [fight.forecast(margin=15, seed=seed, **SIMPLE) for seed in range(60)]
    assert max(each.margin for each in forecasts) <= 0.15
    assert sum(abs(each.party_wins - exact) <= each.margin for each in forecasts) >= 57


def test_so_are_the_differences_that_a_change_makes_to_it():
    fight, exact = paper(), first_to_hit(0.6, 0.3) - first_to_hit(0.4, 0.3)
    found = [fight.forecast(change="edit Ann ob=60", margin=15, seed=n, **SIMPLE) for n in range(40)]
    assert max(max(each.margin, each.changed.margin, each.difference.margin) for each in found) <= 0.15
    assert sum(abs(each.difference.party_wins - exact) <= each.difference.margin for each in found) >= 38


def test_it_stops_at_the_first_estimate_that_is_within_the_margin():
    told = []
    found = paper().forecast(margin=8, so_far=told.append)
    assert [each.runs for each in told] == list(range(LOOK, found.runs + 1, LOOK))
    assert (told[-1], [each.margin <= 0.08 for each in told]) == (found, [False] * (len(told) - 1) + [True])


def test_a_one_sided_fight_needs_few_runs_but_enough_to_rule_out_a_chance_beyond_the_margin():
    found = paper("ob=900").forecast(margin=3)
    assert (found.party_wins, found.runs <= 200, 0.97**found.runs < 0.05) == (1, True, True)


def test_with_a_margin_the_runs_are_the_most_and_without_one_there_are_1000():
    capped = paper().forecast(margin=1, runs=50)
    assert (capped.runs, capped.margin > 0.01, paper("ob=900").forecast().runs) == (50, True, 1000)


def test_the_answer_is_the_same_in_whatever_order_the_batches_come_back():
    def counted(order):
        batches = Batches(paper_plan(), Stop(MOST_RUNS, 0.15))
        for first in order:  # two batches of wins are enough to stop at, so the losses never count
            tallies = Tallies()
            tallies.plain.endings[Badness(WON if first < 3 * LOOK else LOST, 0, 0, 0)] = LOOK
            batches.add(range(first, first + LOOK), tallies)
        return batches.counted, batches.tallies.plain.wins

    firsts = range(0, 6 * LOOK, LOOK)
    assert counted(firsts) == counted(reversed(firsts)) == (2 * LOOK, 2 * LOOK)


def test_a_run_can_be_shown_from_those_that_a_margin_took(tmp_path):
    commands = a_run(paper("ob=900"), tmp_path, runs=None, margin=20)
    assert f"{LOOK} runs" in commands[0].text


@pytest.mark.parametrize("margin", [0, -3, 0.03, 21, float("nan"), float("inf"), "3"])
def test_a_bad_margin_is_refused(margin):
    with pytest.raises(Refusal, match="A margin is in points"):
        paper().forecast(margin=margin)


def test_the_program_takes_a_margin(cli):
    (fight := paper()).copies().fork("a.fight")
    found = json.loads(cli("forecast", "a.fight", "--margin", 7.5, "--json")[1])
    assert (found["runs"], found["margin"] <= 0.075) == (fight.forecast(margin=7.5).runs, True)
    assert [cli("forecast", "a.fight", "--margin", bad)[0] for bad in ("0", "wide")] == [1, 2]
