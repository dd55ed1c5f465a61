from collections import Counter

import pytest

from core.rulebook import STANDARD
from fightlog.language.grammar import commands
from tests.secrecy.laws.twins import Twins
from tests.support import LONG

STEPS, FEWEST_PAIRS, USUAL_PAIRS = (90, 8, 25) if LONG else (45, 4, 25)
# Far under what a batch gives, but enough to show that its twins were not empty, or alike.
AT_LEAST = {
    "public lines": 300,
    "passages": 120,
    "secret lines": 60,
    "hidden turns": 40,
    "comparisons in a hidden turn": 5,
    "secret corrections": 8,
    "public corrections": 8,
    "corrections marked": 1,
    **{f"audits with something {kind}": 2 for kind in ("undone", "corrected", "overridden")},
    "unseen attackers": 5,
    "lines of several entries": 10,
    "rolls under a secret mark": 10,
    "comparisons at a stop": 4,
    "lines that went on": 2,
    "second fights": 1,
    "comparisons under a label": 10,
    "comparisons with another number": 10,
    "comparisons with a lurker on the field": 4,
    "comparisons with a secret zone": 4,
}


@pytest.mark.parametrize("batch", range(20 if LONG else 1))
def test_twins_that_differ_only_in_secrets_look_the_same_to_the_players(batch):
    unplayed, counts = set(commands(STANDARD)), Counter()
    for pair in range(2 * USUAL_PAIRS):  # it goes on into the next batch's seeds if it lacks anything
        seed = batch * USUAL_PAIRS + pair
        twins = Twins(seed, unplayed)
        try:
            twins.play(STEPS)
        except Exception as error:
            error.add_note(f"The seed was {seed}, after the earlier ones of its batch.")
            raise
        counts += twins.counts
        lacking = {what: counts[what] for what, least in AT_LEAST.items() if counts[what] < least}
        if pair + 1 >= FEWEST_PAIRS and not (unplayed or lacking):
            break
    print(dict(counts))
    assert not unplayed, (
        f"The twins never played {sorted(unplayed)}. Give tests/simulation/lines.py a row for each."
    )
    assert not lacking
    assert counts["public lines taken back"] < counts["public lines"] / 5
