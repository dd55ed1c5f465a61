"""Two random fights, played side by side, that differ only in what the players may not know.

Every public line goes to both. The second twin also gets lurkers, private notes, weapons, spells and marks,
other figures, names and numbers for its foes, labels for its fights, and corrections of all these.
The dice are typed, so that a lurker's rolls use up nobody else's.
"""

import random
import re
from collections import Counter
from contextlib import suppress
from functools import partial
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
from fightlog.results import Question
from projections.players.turns import passes_the_turn
from tests.secrecy.laws.lines import NEWCOMERS, OPENLY, SECRETS, STOPPING, names, of_kind
from tests.secrecy.laws.results import (
    ITS_OTHER_NAME,
    LURKER,
    MASKED,
    NUMBERED,
    OTHER_NAMES,
    SECRET_LABEL,
    SECRET_SPELL,
    SECRET_ZONE,
    STALKER,
    visible_results,
)
from tests.secrecy.outputs import assert_same, everything, their_page, why_for_players
from tests.simulation.gm import RandomGM
from tests.support import LONG, entries_of, respond, scene, state_of, submit, timeline_of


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
        kinds = {kind: partial(of_kind, kind) for kind in ("hero", "foe", "lurker")}
        entries = {"secret": lambda _: self._secret_entries[-8:], "foe_added": lambda _: self._foes_added}
        lurkers = dict.fromkeys(("name", "foe", "same", "active"), kinds["lurker"])
        # Each name in the open contains the stalker's other name.
        self.gm = RandomGM(
            seed, modules=True, wanted=wanted, prefix=f"{ITS_OTHER_NAME}-F", field=seed % 2 == 1
        )
        self.plotter = RandomGM(f"plots {seed}", holes=kinds | entries, prefix=LURKER)
        self.lurkers_gm = RandomGM(-seed, modules=True, holes=lurkers)
        self.plain, self.secret = Fight.in_memory(), Fight.in_memory()
        self.counts = Counter()
        self._first, self._last = {}, {0: 0}  # for each entry of the plain twin, those of the secret one
        self._secret_entries, self._foes_added = [], []
        self._page = their_page(self.plain)
        self._sent, self._waiting = [], []
        self._outputs = None, None

    def play(self, steps):
        option, *adds, start = self.gm.opening.splitlines()
        sides, fields = ("heroes", "foes"), [adds.pop()] if adds[-1].startswith("field") else []
        adds = [
            re.sub(
                r"side=\w+",
                f"side={sides[place % 2]} skill.magick=40 knows=bless,mend,jinx,dart,fireball",
                add,
            )
            for place, add in enumerate(adds)
        ]
        adds += [f"add {MASKED} side=foes alias=Figure hp=200 ob=50"]
        for line in (option, f"add {STALKER} side=foes hidden hp=900 ob=60 db=10", *adds):
            self._openly(line)
            self._secretly(*self.plotter.row(self.secret, NEWCOMERS))
        self._secretly(*(f"add {LURKER}{number} side=foes hidden hp=60" for number in (1, 2)))
        assert self._openly(f"add {NUMBERED} side=foes hp=200 ob=50")
        for line in (*fields, start):
            self._openly(line)
        for line in ("mark heroes Doom secret rolls=+1 lasting", f"weapon {SECRET_SPELL} attack=spell"):
            if self.random.random() < 0.5:
                self._secretly(line)
        for step in range(steps):
            if fields and step % 10 == 0:
                self._keep_a_secret_zone(*fields)
            self._step()
            if self._wanted and step % 2:  # or the last few verbs would take many more pairs
                self._play_a_row()
            if LONG and step % 15 == 0:  # it is slow, and the last has the whole log
                self.compare()
        self.compare()
        self.counts["passages"] += len(self.plain.history().players_recent(10_000))
        self.counts["second fights"] += state_of(self.plain).fight > 1

    def _keep_a_secret_zone(self, field):
        """Rewinds and new fields would otherwise leave few fights with one, or with a lurker in it."""
        if not state_of(self.plain).zones:
            self._openly(field)
        if (zones := list(state_of(self.secret).zones)) and SECRET_ZONE not in zones:
            self._secretly(f"zone {SECRET_ZONE} next={zones[0]} hidden")
            self._secretly(f"place {LURKER}1 {SECRET_ZONE}")

    def compare(self):
        outputs = self._plain_outputs()
        assert_same(outputs, everything(self.secret))
        self.counts["comparisons of everything"] += 1
        for kind, word in (
            ("undone", "Undone:"),
            ("corrected", "Corrected."),
            ("overridden", "The GM forced it."),
        ):
            self.counts[f"audits with something {kind}"] += word in outputs["audit"]
        self.counts["corrections marked"] += "Corrected." in outputs["markdown"]
        state = state_of(self.secret)
        self.counts["comparisons under a label"] += state.title_is_secret
        self.counts["comparisons with another number"] += any(w.renumbered for w in state.survivors())
        self.counts["comparisons with a lurker on the field"] += any(
            who.zone for who in state.survivors() if who.name.startswith(LURKER)
        )
        self.counts["comparisons with a secret zone"] += SECRET_ZONE in state.zones
        self.counts["unseen attackers"] += "Someone unseen" in outputs["markdown"]

    def _plain_outputs(self):
        """Secret lines and hidden turns leave the plain twin as it was."""
        if (key := (self.plain.head(), self.plain.status().waiting)) != self._outputs[0]:
            self._outputs = key, everything(self.plain)
        return self._outputs[1]

    def _step(self):
        chance = self.random.random()
        if chance < 0.15:
            self._secretly(*self.plotter.row(self.secret, SECRETS))
        elif chance < 0.2:
            self._secretly(self._by_a_lurker(self.lurkers_gm.line(self.secret)))
        elif chance < 0.32:
            any(self._openly(self.gm.history_line(self.plain)) for _ in range(3))  # most are refused
            if self.random.random() < 0.3:
                self._openly("redo")
        elif chance < 0.55:
            for line in self.plotter.row(self.plain, OPENLY):
                self._openly(line)
        elif chance < 0.62 and state_of(self.plain).round:
            *before, line = self.plotter.row(self.plain, STOPPING)
            if all(map(self._openly, before)):
                self._at_the_prompt(line)
        else:
            self._play_a_row()

    def _by_a_lurker(self, line):
        """An action that names nobody would be that of someone in sight, and so no secret."""
        with suppress(Refusal):
            if isinstance(command := read(line, scene(self.secret)), Action) and not command.actor:
                return f"{LURKER}1: {line}"
        return line

    def _play_a_row(self):
        if not state_of(self.plain).round and self.random.random() < 0.5:
            self._openly("start")
        for line in self.gm.row(self.plain):
            self._openly(line)

    def _as_twins(self, work, entries=(), *, is_secret=False):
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
        was, self._page = self._page, self._page if is_secret else their_page(self.plain)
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
            assert_same(before if meanwhile["page"] == before["page"] else self._plain_outputs(), meanwhile)
        self.counts["pages compared"] += len(self._sent)
        self.counts["comparisons in a hidden turn"] += len(self._waiting)
        return True

    def _in_secret(self, line, *, watched=True):
        reply = self.secret.do(line)
        if watched:
            self._sent.append(their_page(self.secret))
        return reply

    def _secretly(self, *lines):
        def work():
            for place, line in enumerate(lines):
                self._in_secret(self._typed(self.secret, line), watched=place >= len(lines) - 3)

        if self._as_twins(work, is_secret=True):
            self._secret_entries.append(self.secret.head().number)
            is_correction = lines[0].split()[0] in ("fix", "drop", "insert")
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
            for event in timeline_of(self.secret).log.entry(first).events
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

    def _at_the_prompt(self, line):
        """The twins stop at the same blows, get the same answers, and look the same at each stop."""
        twins, outcomes, began = (self.plain, self.secret), [], self.plain.head().number + 1

        def work():
            if outcomes:
                answer = self.gm.answer(outcomes[0], typed=True)
                outcomes[:] = map(respond, twins, outcomes, [answer] * 2)
            else:
                lines = map(self._just_hitting, twins, (line, _renamed(line)))
                outcomes[:] = map(partial(submit, request=f"mob{began}"), twins, lines)
            if len({getattr(each, "kind", "") for each in outcomes}) > 1:
                raise ResultsDiffer
            if not isinstance(outcomes[0], Question):
                self._play_hidden_turns(watched=False)
            self._sent.append(their_page(self.secret))

        while not outcomes or isinstance(outcomes[0], Question):
            first = self.plain.head().number + 1
            if not self._as_twins(work):
                return
            for number in range(first, (last := self.plain.head().number) + 1):
                self._first[number] = 0  # which has any correction of it refused
                self._last[number] = self.secret.head().number * (number == last)
            if isinstance(outcomes[0], Question) and outcomes[0].kind == "resist":
                self.compare_at_a_stop()
        self.counts["lines that went on"] += bool(outcomes[0] and first > began)

    def _just_hitting(self, fight, line):
        """With the modifier that brings the first blow to 105, whatever this twin's figures are."""
        alone = read(line.partition(": ")[2], scene(fight))
        return f"{line} mod={105 - _total(self._decided(fight, alone).events)}"

    def compare_at_a_stop(self):
        self.compare()
        self.counts["comparisons at a stop"] += 1

    def _pair_entries(self, reply, first):
        """A group in the secret twin may have lurkers among its members."""
        last = self.secret.head().number
        there = iter(entries_of(self.secret, first))
        for number in reply.entries[:-1]:
            wanted = _renamed(write(timeline_of(self.plain).log.entry(number).command))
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
        if any(isinstance(event, TurnReached) for event in reply.events):
            self._play_hidden_turns(dice)

    def _play_hidden_turns(self, dice="", *, watched=True):
        while (lurker := state_of(self.secret).active).startswith(LURKER):
            if not state_of(self.secret).round <= state_of(self.plain).round + 1:
                raise ResultsDiffer  # nobody in sight is left to take a turn
            with suppress(Refusal):
                self._in_secret(self._typed(self.secret, self._lurkers_action(lurker)), watched=watched)
            if watched and self.random.random() < 0.2:
                self._waiting.append((self._plain_outputs(), everything(self.secret)))
            self._in_secret(self._typed(self.secret, f"next {dice}"), watched=watched)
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
