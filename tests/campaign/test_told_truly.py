"""Whatever a recap or a correction's summary says of a combatant is true of the boards."""

import contextlib
import re
from collections import Counter

from core.engine.state import State
from core.rulebook import STANDARD
from fightlog import Refusal
from projections.players.board import apparent_stun
from tests.corrections.laws.campaigns import noting, trials
from tests.simulation.gm import RandomGM
from tests.support import LONG, play, steps_of

SEEDS = range(200 if LONG else 12)
HEROES, FOES = ("Ada", "Bo", "Cy"), ("Orc", "Troll", "Wight")
NAME = "|".join(HEROES + FOES)
NAMES = f"((?:(?:{NAME})(?:, | and )?)+)"
LINES = (
    *["{0}: attack {1} mod={2} force pool=0"] * 6,
    *("next", "next", "next", "damage {0} {2}", "heal {0} {2}", "bleed {0} 9", "kill {0}", "fate {0}"),
    *("{0}: staunch {1} force", "leave {0}", "stun {0} stunned 3"),
)


def brawl(seed):
    """Two bloody fights, with more of the same after each `end`."""
    random = RandomGM(seed).random
    fight = play(
        f"option seed={seed} death={random.choice(['hits', 'lingering'])}",
        *(f"add {name} side=heroes hp=90 ob=50 db=0 fate=2" for name in HEROES),
        *(f"add {name} side=foes hp=70 ob=50 db=0" for name in FOES),
    )
    for part in ("start", 25, "end", 5, "start", 15, "end", 5):
        for _ in range(1 if isinstance(part, str) else part):
            line = part if isinstance(part, str) else random.choice(LINES)
            with contextlib.suppress(Refusal):
                fight.do(line.format(*random.sample(HEROES + FOES, 2), random.randint(1, 90)))
    return fight


def boards(steps):
    """Everyone after each step, with the number of the fight."""
    state = State()
    for step in steps:
        STANDARD.evolve(state, step.events)
        yield step.number, state.copy()


def apparently_out(who):
    return who.health == "down" or apparent_stun(who.stun) == "unconscious"


# What is said of how things stand, and what the last board before the next fight must then show.
AT_THE_END = {
    f"{NAMES} (?:is|are) dead": lambda who: not who.alive,
    f"{NAMES} comes? through without": lambda who: who.hp == who.figures.max_hp,
    f"{NAMES} (?:lies?|is|are) dying": lambda who: who.alive and who.dying,
    f"{NAMES} lies? senseless": lambda who: who.alive and apparently_out(who),
    f"({NAME}) is [^.]*still bleeding": lambda who: who.bleed,
    f"({NAME}) is unconscious": lambda who: who.health == "down",
    f"({NAME}) is gravely wounded": lambda who: who.health == "grave",
    f"({NAME}) is wounded": lambda who: who.health == "wounded",
    f"({NAME}) is hurt": lambda who: who.health == "hurt",
    f"({NAME}) (?:is [^.]*, with|has) an? (?:injured|lost|scarred)": lambda who: who.injuries,
    f"{NAMES} (?:has|have) recovered since": lambda who: who.health == "healthy" and not who.bleed,
    f"{NAMES} comes? through with": lambda who: who.health == "healthy" and not (who.bleed or who.injuries),
}
DEATHS = (
    f"({NAME}) (?:falls dead|dies|will not rise again|bleeds to death)",
    f"(?:kills|makes an end of) {NAMES}",
    f"strikes ({NAME}) dead",
    f"finishes ({NAME}) off",
    f"{NAMES} die\\b",
)


def named(pattern, text):
    return [name for names in re.findall(pattern, text) for name in re.findall(NAME, names)]


def check_recap(fight, players):
    last = {state.fight: state for _, state in boards(steps_of(fight))}
    checked = Counter()
    for number in set(last) - {0}:
        everyone = last[number].combatants
        text = "".join(fight.export("recap", fight=number, players=players))
        story, ending = re.split(r"(?m)^(?=After \w+ rounds? |The fight is still on)", text)
        for pattern, holds in AT_THE_END.items():
            for name in named(pattern, ending):
                assert holds(everyone[name]), f"{name} and {pattern} in: {text}"
                checked[pattern] += 1
        # Fate may have saved someone from one death and not from the next, so it goes by the last board.
        for name in (name for pattern in DEATHS for name in named(pattern, story)):
            assert not everyone[name].alive, f"{name} is alive, after: {text}"
            checked["deaths"] += 1
        log = " ".join(
            line for each in fight.log(fight=number, players=players) for line in each.lines
        ).lower()
        for prose in re.findall(f"(?:{NAME})[^.:]*: ([^.]+)", story):
            assert prose.lower() in log, f"The log has no `{prose}`."
            checked["criticals"] += 1
    return checked


def test_what_a_recap_says_of_anyone_is_true_of_the_boards():
    checked = Counter()
    for seed in SEEDS:
        checked += check_recap(brawl(seed), players=bool(seed % 2))
    assert len(checked) >= 9


def depth(state, name):
    who = state.combatants.get(name)
    if not who:
        return ""
    return "dead" if not who.alive else "dying" if who.dying else "down" if who.health == "down" else ""


def check_summary(trial):
    then, now = (dict(boards(each.steps.values())) for each in (trial.before, trial.after))
    changes, depths = trial.reply.changes, ["", "down", "dying", "dead"]
    for fall in () if trial.names else changes.falls:
        for words, board in ((fall.before, then), (fall.after, now)):
            for said, entry in re.findall(r"(down|dying|dead)(?: at entry (\d+))?", words):
                who = board[int(entry or fall.entry)].combatants[fall.subject]
                assert who.dying if said == "dying" else who.health == said, (
                    f"{fall}, but it is {who.health}."
                )
        if not fall.after:
            last, entry = re.findall(r"(down|dying|dead)(?: at entry (\d+))?", fall.before)[0]
            assert depths.index(depth(now[int(entry or fall.entry)], fall.subject)) < depths.index(last)
    for ending in changes.combatants:
        for words, standing in ((ending.before, trial.before), (ending.after, trial.after)):
            if (who := standing.state.combatants.get(ending.subject)) and not trial.names:
                for hp in re.findall(r"(−?\d+)/\d+ hp", words):
                    assert int(hp.replace("−", "-")) == who.hp
                assert set(words.split(", ")) & {"healthy", "hurt", "wounded", "grave", "dead"} <= {
                    who.health
                }
    return len(changes.falls)


def test_what_a_corrections_summary_says_of_anyone_is_true_of_the_boards():
    falls = 0
    for seed in SEEDS:
        fight = brawl(seed)
        for trial in trials(fight, RandomGM(seed), 8, {"attack", "damage", "heal", "kill", "fate"}):
            with noting(seed, trial):
                falls += check_summary(trial)
    assert falls > len(SEEDS)
