"""Duels that can be worked out on paper, and ways to read a forecast."""

from fightlog import Fight
from tests.support import entries_of, play

# With no criticals, near misses or low rolls, and 1 hit point each, the first hit wins. Against DB 0, an OB
# of 40 hits on 61 or more: 4 times in 10.
PLAIN = "option criticals=manual partial=none attack-low=off"


def paper(a="ob=40", b="ob=30", *parts, options="", start="start Ann Bob"):
    return play(
        f"{PLAIN} {options}; weapon hex attack=spell critical=crush",
        f"add Ann side=heroes hp=1 db=0 {a}; add Bob side=foes hp=1 db=0 {b}",
        start,
        *parts,
    )


def first_to_hit(own, other):
    """The chance that whoever goes first wins, given each one's chance to hit in a turn."""
    return own / (1 - (1 - own) * (1 - other))


def risk(forecast, name):
    return next(each for each in forecast.combatants if each.name == name)


def a_run(fight, folder, which="median", **asked):
    """The commands of one run, from a file that has passed the audit."""
    path = folder / f"run{len(list(folder.iterdir()))}.fight"
    fight.forecast(show=which, output=path, **{"runs": 5} | asked)
    with Fight.open(path) as shown:
        assert shown.audit().faults == []
        return [entry.command for entry in entries_of(shown, fight.head().number + 1)]
