"""The laws of corrections hold for a selection, and for a group's line that is inserted."""

import re
from collections import Counter

from core.rulebook import STANDARD
from events.facts import same_facts
from fightlog import Refusal
from projections.narration.story import story
from tests.corrections.laws import laws
from tests.corrections.laws.campaigns import SEEDS, Standing, Trial, campaign, noting
from tests.support import timeline_of

CHANGES = ("fix {} mod=-10", "fix {} mod=+60", "fix {} flank", "fix {} amount=7", "drop {}", "reroll {}")
INSERTED = ("insert {} damage {} 3", "insert {} {}: check ag force", "insert {} mark {} Soaked rolls=-5")


def random_line(fight, random):
    standing = Standing.of(fight).steps
    steps, rolled = list(standing), [number for number, step in standing.items() if step.dice]
    first = random.choice(steps[len(steps) // 3 :])
    if random.random() < 0.25:
        side = random.choice([who.side for who in fight.status().combatants] or ["nobody"])
        return random.choice(INSERTED).format(first, side)
    last = min(first + random.randint(2, 14), fight.head().number)
    listed = ",".join(map(str, random.sample(rolled, min(4, len(rolled)))))
    return random.choice(CHANGES).format(random.choice([f"{first}-{last}", listed]))


def trials():
    for seed in SEEDS:
        fight, gm = campaign(seed)
        head = fight.head().number
        for _ in range(10):
            before, line = Standing.of(fight), random_line(fight, gm.random)
            try:
                reply = fight.do(line)
            except Refusal:
                assert fight.head().number == head, line
                continue
            trial = Trial(line, "", reply, before, Standing.of(fight))
            yield seed, fight, trial, range(head + 1, fight.head().number + 1)
            head = fight.do(f"rewind {head}").number
        assert fight.audit().faults == []


def check(fight, trial, entries, checked):
    verb, was, now = trial.line.split()[0], trial.before.steps, trial.after.steps
    checked[verb] += len(entries) > 1
    laws.undo_restores(fight, trial)
    if verb != "reroll" and not trial.names:
        assert not laws.engine_faces(trial.before) - laws.engine_faces(trial.after)
    named = set(map(int, re.findall("[0-9]+", fight.why(entries[-1]) + trial.reply.text)))
    changed = {n for n in was if story(STANDARD, was[n].events) != story(STANDARD, now[n].events)}
    changed -= {n for n in was if same_facts(was[n].events, now[n].events)}  # such as a term's label
    assert verb == "insert" or trial.names or changed <= named
    if all(timeline_of(fight).log.entry(each).command.entry in was for each in entries):
        fight.do(f"drop {entries[0]}-{entries[-1]}")
        restored = Standing.of(fight)
        assert all(restored.steps.pop(number).dropped for number in set(now) - set(was))
        assert laws.as_played(restored) == laws.as_played(trial.before)
        checked["taken back"] += 1


def test_it_is_one_correction_that_loses_no_die_names_all_that_changed_and_is_taken_back_whole():
    checked = Counter()
    for seed, fight, trial, entries in trials():
        with noting(seed, trial):
            check(fight, trial, entries, checked)
    assert min(checked[each] for each in ("fix", "drop", "reroll", "insert", "taken back")) >= 3
