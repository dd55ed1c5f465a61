"""Two random fights, played side by side, that differ only in what the players may not know.

Every public line goes to both. The second twin also gets lurkers, private notes, weapons, spells and marks,
other figures, names and numbers for its foes, labels for its fights, and corrections of all these.
The dice are typed, so that a lurker's rolls use up nobody else's.
"""

import random
import re
from collections import Counter
from contextlib import suppress
from types import SimpleNamespace

from msgspec.structs import replace

from core.engine.dice import Dice, spelled_out
from core.rulebook import STANDARD
from events.base import Action
from events.challenges import Challenge, Ruling
from events.combat.attacks import Attack, AttackResolved
from events.combat.turns import Order, Start, TurnReached
from events.history import Correction
from events.setup.combatants import Add
from fightlog import Fight, Refusal
from fightlog.commands.groups.routing import is_of_an_encounter
from fightlog.language.naming.groups import groups_in
from fightlog.language.reader import read
from fightlog.language.writer import write
from projections.players.turns import passes_the_turn
from tests.secrecy.lines import OPENLY, SECRETS, LurkersGM, OpenGM, names, state_of
from tests.secrecy.outputs import assert_same, everything, their_page, why_for_players
from tests.secrecy.results import (
    LURKER,
    MASKED,
    NUMBERED,
    OTHER_NAMES,
    SECRET_LABEL,
    STALKER,
    visible_results,
)
from tests.support import scene


class ResultsDiffer(Exception):
    """The fights would no longer be twins, so the line is taken back from both."""


class _After:
    """A fight as the players had it right after an entry."""

    def __init__(self, fight, entry):
        self.head = lambda: SimpleNamespace(number=entry)
        self.players_status = fight.players_status
        self.history = fight.history


class Twins:
    def __init__(self, seed, wanted):
        """It takes each verb that it plays out of the set `wanted`."""
        self.random, self._wanted = random.Random(seed), wanted
        self.gm, self.lurkers_gm = OpenGM(seed, wanted), LurkersGM(-seed, modules=True)
        self.plain, self.secret = Fight.in_memory(), Fight.in_memory()
        self.counts = Counter()
        self._first, self._last = {}, {0: 0}  # for each entry of the plain twin, those of the secret one
        self._secret_entries, self._foes_added = [], []
        self._page = their_page(self.plain)
        self._sent, self._waiting = [], []

    def play(self, steps):
        option, *adds, start = self.gm.opening.splitlines()
        sides = ("heroes", "foes")
        adds = [
            re.sub(r"side=\w+", f"side={sides[place % 2]} skill.magick=40", add)
            for place, add in enumerate(adds)
        ]
        adds += [f"add {MASKED} side=foes alias=Figure hp=200 ob=50"]
        for line in (option, f"add {STALKER} side=foes hidden hp=900 ob=60 db=10", *adds):
            self._openly(line)
            self._secretly(self._filled(self.random.choice(SECRETS[:4]), self.secret))
        self._secretly(f"add {LURKER}1 side=foes hidden hp=60; add {LURKER}2 side=foes hidden hp=60")
        assert self._openly(f"add {NUMBERED} side=foes hp=200 ob=50")
        self._openly(start)
        for step in range(steps):
            self._step()
            if step % 15 == 0:
                self.compare()
        self.compare()
        self.counts["passages"] += len(self.plain.history().players_recent(10_000))
        self.counts["second fights"] += state_of(self.plain).fight > 1

    def compare(self):
        outputs = everything(self.plain)
        assert_same(outputs, everything(self.secret))
        self.counts["comparisons of everything"] += 1
        self.counts["corrections marked"] += "Corrected." in outputs["markdown"]
        state = state_of(self.secret)
        self.counts["comparisons under a label"] += state.title_is_secret
        self.counts["comparisons with another number"] += any(w.renumbered for w in state.survivors())
        self.counts["unseen attackers"] += "Someone unseen" in outputs["markdown"]

    def _step(self):
        chance = self.random.random()
        if chance < 0.15:
            self._secretly(self._filled(self.random.choice(SECRETS), self.secret))
        elif chance < 0.2:
            self._secretly(self.lurkers_gm.line(self.secret))
        elif chance < 0.32:
            any(self._openly(self.gm.history_line(self.plain)) for _ in range(3))  # most are refused
            if self.random.random() < 0.3:
                self._openly("redo")
        elif chance < 0.55:
            for line in self._filled(self.random.choice(OPENLY), self.plain).split("; "):
                self._openly(line)
        elif chance < 0.7 and not state_of(self.plain).round:
            self._openly("start")
        else:
            for line in self.gm.lines(self.plain):
                self._openly(line)

    def _filled(self, template, fight):
        choice, head = self.random.choice, fight.head().number
        return template.format(
            **{kind: choice(names(fight, kind)) for kind in ("hero", "foe", "lurker")},
            new=f"{LURKER}{head}x",
            side=choice(["foes", "foes", "heroes"]),
            number=self.random.randint(10, 60),
            coming=head + 1,
            total=self.random.randint(60, 120),
            initiative=choice(["once", "each-round", "simultaneous"]),
            wounds=self.random.randint(8, 30),
            entry=max(1, head - self.random.randint(0, 20)),
            secret=choice(self._secret_entries[-8:] or [0]),
            foe_added=choice(self._foes_added or [0]),
        )

    def _as_twins(self, work, entries=()):
        """Do the work, and keep it if both twins accept it and their visible results still agree.

        `entries` are the plain twin's, if its line makes several. A hidden turn may stop such a line halfway.
        """
        self._sent, self._waiting = [], []
        try:
            with self.plain.transaction(), self.secret.transaction():
                work()
                if visible_results(self.plain) != visible_results(self.secret):
                    raise ResultsDiffer
        except (Refusal, ResultsDiffer):
            return False
        # A stream sends the page whenever it changes: once if the plain twin's did, and otherwise never.
        was, self._page = self._page, their_page(self.plain)
        changes = [
            page for before, page in zip([was, *self._sent], self._sent, strict=False) if page != before
        ]
        halfway = [their_page(_After(self.plain, entry)) for entry in entries[:-1]]
        changes = [page for page in changes if page == self._page or page not in halfway]
        for page in changes:
            assert_same(self._page, page)
        assert len(changes) == (self._page != was), "The players' stream tells the twins apart."
        for before, meanwhile in (
            () if entries else self._waiting
        ):  # with nobody in sight to wait for, the pass shows at once
            assert_same(before if meanwhile["page"] == before["page"] else everything(self.plain), meanwhile)
        self.counts["pages compared"] += len(self._sent)
        self.counts["comparisons in a hidden turn"] += len(self._waiting)
        return True

    def _in_secret(self, line, *, watched=True):
        reply = self.secret.do(line)
        if watched:
            self._sent.append(their_page(self.secret))
        return reply

    def _secretly(self, lines):
        def work():
            for place, line in enumerate(parts := lines.split("; ")):
                self._in_secret(self._typed(self.secret, line), watched=place >= len(parts) - 3)

        if self._as_twins(work):
            self._secret_entries.append(self.secret.head().number)
            is_correction = lines.split()[0] in ("fix", "drop", "insert")
            self.counts["secret corrections" if is_correction else "secret lines"] += 1

    def _openly(self, line):
        try:
            command = read(line := self._typed(self.plain, line), scene(self.plain))
            reply = self.plain.do(line, dry_run=True)
        except Refusal:
            return False
        first = self.secret.head().number + 1

        def work():
            if type(command) in STANDARD.verbs:
                self._play_in_secret(command, reply)
            else:
                self._in_secret(self._history_in_secret(line, reply))
            self.plain.do(line)

        if not self._as_twins(work, reply.entries):
            self.counts["public lines taken back"] += 1
            return False
        self._pair_entries(reply, first)
        if type(command) in STANDARD.verbs and not (_is_expanded(command) or passes_the_turn(reply)):
            assert_same(
                *(
                    {"why": why_for_players(*each)}
                    for each in (
                        (self.plain, reply.number),
                        (self.secret, first + (command.verb() == "rest")),
                    )
                )
            )
        terms = (
            term
            for event in self.secret._timeline.log.entry(first).events
            if hasattr(event, "sum")
            for term in event.sum.terms
        )
        self.counts["rolls under a secret mark"] += any(
            t.rule == "secret-mark" and t.who in names(self.plain, "hero") for t in terms
        )
        self.counts["lines of several entries"] += bool(reply.entries)
        if isinstance(command, Add) and command.sheet.side == "foes":
            self._foes_added.append(first)
        self._wanted.discard(command.verb())
        self.counts["public lines"] += 1
        self.counts["public corrections"] += isinstance(command, Correction)
        return True

    def _pair_entries(self, reply, first):
        """A group in the secret twin may have lurkers among its members."""
        last = self.secret.head().number
        there = iter(self.secret._timeline.log.entries(first, last))
        for number in reply.entries[:-1]:
            wanted = _renamed(write(self.plain._timeline.log.entry(number).command))
            twin = next((entry.number for entry in there if write(entry.command) == wanted), 0)
            self._first[number] = self._last[number] = twin  # 0 has any correction of it refused
        self._first[reply.number], self._last[reply.number] = 0 if reply.entries else first, last

    def _typed(self, fight, line):
        """The line with every die that it needs, and with none that it does not."""
        command = read(line, scene(fight))
        if type(command) not in STANDARD.verbs or _is_expanded(command):
            return line
        return write(spelled_out(command, self._decided(fight, command).dice.used))

    def _decided(self, fight, command):
        return STANDARD.decide(
            state_of(fight), command, Dice(command, str(self.random.random()), lenient=True)
        )

    def _play_in_secret(self, command, reply):
        if command.verb() == "rest":  # only the scratched regain hit points
            self._in_secret(f"damage {self.random.choice(names(self.secret, 'foe'))} 1")
        line = _renamed(write(self._with_secrets(command, reply)))
        self._in_secret(self._typed(self.secret, line))
        dice = " ".join(
            word for word in line.split() if word.startswith("roll.") and command.verb() == "next"
        )
        passed = any(isinstance(event, TurnReached) for event in reply.events)
        while passed and (lurker := state_of(self.secret).active).startswith(LURKER):
            if not state_of(self.secret).round <= state_of(self.plain).round + 1:
                raise ResultsDiffer  # nobody in sight is left to take a turn
            with suppress(Refusal):
                self._in_secret(self._typed(self.secret, self._lurkers_action(lurker)))
            if self.random.random() < 0.2:
                self._waiting.append((everything(self.plain), everything(self.secret)))
            self._in_secret(self._typed(self.secret, f"next {dice}"))
            self.counts["hidden turns"] += 1

    def _lurkers_action(self, lurker):
        line = self.lurkers_gm.line(self.secret)
        command = read(line, scene(self.secret))
        return line if isinstance(command, Action) and not _is_expanded(command) else f"damage {lurker} 1"

    def _with_secrets(self, command, reply):
        if isinstance(command, Challenge | Ruling):
            return replace(command, entry=self._first.get(command.entry) or self._last.get(command.entry, 0))
        if isinstance(command, Add) and command.sheet.side == "foes":
            sheet, more = command.sheet, self.random.randint
            figures = {
                "wounds": more(0, 1),
                "hp": more(0, 3),
                "dodge": more(-4, 4),
                "melee": more(-9, 9),
                "ob": 7,
                "db": 40,  # only the stalker's sheet has one
            }
            changed = {
                key: getattr(sheet, key) + by
                for key, by in figures.items()
                if type(getattr(sheet, key)) is int
            }
            return replace(command, sheet=replace(sheet, **changed))
        if isinstance(command, Start) and not command.title:
            command = replace(command, label=SECRET_LABEL)
        if isinstance(command, Start | Order) and command.names:
            order = list(command.names)
            for lurker in sorted(set(names(self.secret, "lurker")) - {"nobody"}):
                order.insert(self.random.randint(0, len(order)), lurker)
            return replace(command, names=tuple(order))
        if (
            isinstance(command, Attack)
            and not _is_expanded(command)
            and command.target in names(self.plain, "hero")
        ):
            # A foe with another OB hits just as hard if the GM's modifier makes up for it.
            there = self._decided(self.secret, read(_renamed(write(command)), scene(self.secret)))
            return replace(command, mod=command.mod + _total(reply.events) - _total(there.events))
        return command

    def _history_in_secret(self, line, reply):
        verb, *rest = _renamed(line).split(" ", 2)
        if verb not in ("undo", "redo"):
            entries = self._last if verb == "rewind" else self._first
            return " ".join([verb, str(entries[int(rest[0])]), *rest[1:]])
        goal, count = self._last[reply.events[0].to], 1
        while True:  # it takes the secret entries on the way with it
            reached = self.secret.do(f"{verb} {count}", dry_run=True).events[0].to
            if reached <= goal if verb == "undo" else reached >= goal:
                return f"{verb} {count}"
            count += 1


def _is_expanded(command):
    if isinstance(
        command, Challenge | Ruling
    ):  # like those, it can't be decided alone and has no dice to type
        return True
    return bool(groups_in(command) or getattr(command, "standing", False) or is_of_an_encounter(command))


def _renamed(line):
    return re.sub("|".join(OTHER_NAMES), lambda found: OTHER_NAMES[found[0]], line)


def _total(events):
    return sum(event.sum.total for event in events if isinstance(event, AttackResolved))
