"""Short ways to set a fight up and read it."""

import os
import re
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from events.entry import FORMAT_VERSION, Header
from events.storage.store import Store
from fightlog import Fight, Refusal, demo
from fightlog.commands.request import PROMPT, Request, answered
from fightlog.queries.board import current_scene

ROOT = Path(__file__).parent.parent
LONG = os.environ.get("FIGHTLOG_LONG") == "1"
PROGRAM = (sys.executable, "-m", "fightlog")
BRIDGE = demo.script()


def new_fight(kind=Fight, format=FORMAT_VERSION):
    """With a fixed secret, since a correction may take `option seed=` away."""
    fight = kind(Store.in_memory(msgspec.json.encode(Header(format, "", "recorded"))))
    timeline_of(fight).seeds.secret = "recorded"
    return fight


def play(*parts, fight=None):
    """Each part is a script, with `;` for a line break."""
    fight = fight or Fight.in_memory()
    fight.run("\n".join(parts).replace(";", "\n"))
    return fight


def duel(*parts, a="", b="", options=""):
    """Ann (OB 50) is active and faces Bob. Both have 200 hit points, DB 0 and Endurance 30."""
    return play(
        f"option criticals=manual seed=1; {options and f'option {options}'}",
        f"add Ann side=heroes {_sheet(a)}; add Bob side=foes {_sheet(b)}; start Ann Bob",
        *parts,
    )


def _sheet(given):
    keys = {word.partition("=")[0] for word in given.split()}
    usual = (word for word in ("hp=200", "ob=50", "db=0") if word.partition("=")[0] not in keys)
    return " ".join([*usual, given])


def who(fight, name):
    return next(each for each in fight.status().combatants if each.name == name)


def timeline_of(fight):
    """The one way past `Fight`, for what it does not show: the whole state, the steps and the store."""
    return fight._timeline


def state_of(fight):
    return timeline_of(fight).head().state


def steps_of(fight):
    """In the order of the fight, as corrected."""
    return list(timeline_of(fight).steps(fight.head().number))


def entries_of(fight, first):
    """As they were written, from that one on."""
    return list(timeline_of(fight).log.entries(first, fight.head().number))


def scene(fight):
    """What a line typed now would be read against."""
    return current_scene(timeline_of(fight))


def sheet_of(fight, name):
    """With the weapon that is now in hand."""
    who = state_of(fight).combatants[name]
    return replace(who.sheet, weapon=who.weapon)


def lost(fight, name="Bob"):
    return who(fight, name).max_hp - who(fight, name).hp


def events(reply, tag):
    return [event for event in reply.events if event.tag() == tag]


def total(fight, line):
    """The total of the last roll that a line makes."""
    return [event.sum.total for event in fight.do(line).events if hasattr(event, "sum")][-1]


def refused(fight, line, cause):
    """`cause` is the refusal's code, or else a pattern for its key words or figures."""
    before = fight.status()
    with pytest.raises(Refusal) as raised:
        fight.do(line)
    assert raised.value.code == cause or re.search(cause, str(raised.value)), raised.value.code
    assert fight.status() == before


def has(text, *facts):
    """Whether some line has all of these names, figures and key words, in this order."""
    pattern = ".*".join(rf"(?<!\w){re.escape(str(fact))}(?!\w)" for fact in facts)
    return bool(re.search(pattern, text))


def submit(fight, line, *, first=(), seen=None, request=None, sender=PROMPT):
    """A line as the prompt sends it, which may get a question."""
    request = os.urandom(8).hex() if request is None else request
    return fight.execute(Request([*first, line], sender, seen, request))


def respond(fight, question, given, *, sender=PROMPT):
    request = answered(question, given, sender)
    return request and fight.execute(request)


def board(fight):
    """Without the entry's number, which differs between two ways to the same fight."""
    return replace(fight.status(), entry=0)


def program(*arguments, stdin=None, **options):
    return subprocess.run(
        [*PROGRAM, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        **options,
    )
