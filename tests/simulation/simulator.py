"""Seeded random fights, checked after every step. One in five is on disk; memory is quicker.

python -m tests.simulation.simulator STEPS [FIRST_SEED]
"""

import os
import sys
import tempfile
from collections import Counter
from contextlib import nullcontext, suppress
from multiprocessing import Pool
from pathlib import Path

from msgspec.structs import replace

from core.basics.figures import down_at, standing_penalty, standing_terms
from core.rulebook import STANDARD
from events.challenges import Challenge, Ruling
from events.errors import Refusal
from events.history import Show
from events.references import names_in
from events.text import number
from fightlog import Fight
from fightlog.results import Reply, Waiting
from replay.transfer.jsonl import import_lines
from tests.corrections.laws.campaigns import VERBS, attempt
from tests.simulation.gm import RandomGM
from tests.simulation.lines import ENCOUNTERS, MOBS, TURNS, WOUNDS
from tests.support import board, entries_of, state_of, steps_of, timeline_of

STEPS_A_FIGHT = 150


def check_invariants(state):
    assert bool(state.round) or not state.active
    assert not state.active or state.nth < state.order.count(state.active)
    assert len({who.serial for who in state.combatants.values()}) == len(state.combatants)
    assert all(zone.name in state.zones[each].next for zone in state.zones.values() for each in zone.next)
    for who in state.combatants.values():
        most = who.figures.max_hp
        assert who.hp <= most
        assert 0 <= who.activity <= 100
        assert standing_penalty(state, who) == sum(
            term.value for term in standing_terms(state, who) if term.value < 0
        )
        assert min(who.pool, who.bleed, who.owed, who.dying) >= 0
        assert all(rounds > 0 for rounds in who.stun_rounds.values())
        assert all(timed.rounds > 0 for timed in who.timed)
        assert len({mark.name.casefold() for mark in who.marks}) == len(who.marks)
        assert all(1 <= mark.stacks <= mark.up_to and mark.rounds >= 0 for mark in who.marks)
        assert not who.delayed or (who.activated and who.name != state.active)
        assert state.combatants[who.name] is who
        assert not (who.bygone and who.alive and not who.left)
        kept = (STANDARD.states[key].of(who) for key in who.rule_state)
        named = {
            who.last_attacker,
            who.counter,
            who.together,
            *(mark.source for mark in who.marks),
            *(name for each in kept for name in names_in(each)),
        }
        assert named <= {"", *state.combatants}
        assert {who.zone, who.came_from, who.facing} <= {"", *state.zones}
        assert all(state.combatants[name].engaged.count(who.name) == 1 for name in who.engaged)
        assert not (who.engaged and (who.has_fallen or not state.round))
        if who.alive:
            assert (who.health == "down") == (who.hp <= down_at(state, who))
            assert who.collapsed or who.health != "down"
            assert who.collapsed or (who.stun == "none") == (not who.stun_rounds)
        else:
            assert not any((who.pool, who.offer, who.stun_rounds, who.task))


def check_a_new_round(state, events):
    """As it begins, everyone in its order has a place for each turn."""
    if any(event.tag() == "round-began" for event in events):
        assert all(
            state.order.count(name) == (state.combatants[name].sheet.turns or 1) for name in state.order
        )


def folded_without_snapshots(fight):
    state = timeline_of(fight).log.beginning()
    for step in steps_of(fight):
        STANDARD.evolve(state, step.events)
    return state


def without_numbers(fight):
    """A script numbers its entries afresh, and leaves out the challenges to those that it does not have."""
    head = timeline_of(fight).head()
    played = set()
    for step in steps_of(fight):
        is_about_none = isinstance(step.command, Challenge | Ruling) and step.command.entry not in played
        if not (step.dropped or step.conflict or is_about_none or step.played == ()):
            played.add(step.number)
    kept = (replace(each, entry=0, against=0) for each in head.state.challenges if each.entry in played)
    return replace(head.state, challenges=tuple(kept))


class Simulation:
    def __init__(self, seed, folder, wanted):
        more = ("", WOUNDS, TURNS, WOUNDS, ENCOUNTERS, MOBS * 3, TURNS)[seed % 7]
        self.gm = RandomGM(seed, modules=bool(seed % 2), more=more, wanted=wanted, field=seed % 4 > 1)
        self.is_at_the_table = MOBS in more or seed % 3 == 2
        self.has_phones = MOBS not in more and seed % 3 == 2
        self.path = None if seed % 5 else folder / f"{seed}.fight"
        self.fight = self.gm.begin(self.path and self._open())
        self.head = timeline_of(self.fight).head()
        self.folded = folded_without_snapshots(self.fight)
        self.verbs = Counter()
        self.events = Counter()
        self.questions = Counter()

    def _open(self):
        fight = Fight.open(self.path)
        timeline_of(fight).store._database.settings.append(
            "PRAGMA synchronous = OFF"
        )  # not what is tested here
        return fight

    def run(self, steps):
        done = 0
        while done < steps:
            done += self._step()
        self._finish()

    def _step(self):
        fight, before, chance = self.fight, self.head, self.gm.random.random()
        if 0.12 <= chance < 0.13:
            return self._correct_any_argument()
        line = self.gm.history_line(fight) if chance < 0.12 else self.gm.line(fight)
        try:
            if self.is_at_the_table:
                self._send(line)
            else:
                self._check(fight.do(line))
        except Refusal as refusal:
            if refusal.fresh and self.is_at_the_table:  # the dice that it gave away are kept
                self._check_entries()
            assert fight.head().hash == self.head.hash.hex()
            return False
        except Exception as error:
            error.add_note(f"Entry {before.number + 1}: {line[:200]}")
            raise
        if self.path and chance > 0.95:
            self._carry_on_from_an_export()
        elif self.path and chance > 0.9:
            fight.close()
            self.fight = self._open()
        return True

    def _send(self, line):
        """Every check holds at each question too, and one `undo` takes back a line that stopped."""
        fight, before, has_stopped = self.fight, self.head, False
        if self.has_phones:
            self._seat_the_party()
        for outcome in self.gm.send(fight, line):
            outcome = outcome.question if isinstance(outcome, Waiting) else outcome
            entries = self._check_entries()
            if isinstance(outcome, Reply):
                assert not entries or entries[-1].number == outcome.number
                continue
            self.questions[outcome.kind] += 1
            if outcome.kind == "resist":
                has_stopped = True
                assert self.head.state.combatants[outcome.name].offer
                assert outcome.name in [
                    each.resisting for each in fight.status().waiting if not each.has_lapsed
                ]
            elif not has_stopped:
                assert all(isinstance(entry.command, Show) for entry in entries) or line.startswith("resist")
        if has_stopped and isinstance(outcome, Reply) and not line.startswith("resist"):
            self.questions["went on"] += 1
            assert not any(each.resisting and not each.has_lapsed for each in fight.status().waiting)
            with fight.transaction(dry_run=True):
                fight.do("undo")
                assert state_of(fight) == before.state

    def _seat_the_party(self):
        """What was left unanswered is dismissed, or it would hold up the next line that must wait."""
        seating = self.fight.seating()
        for each in seating.waiting():
            seating.dismiss(each.id)
        for name in set(self.head.state.combatants) - set(seating.overview().seated):
            with suppress(Refusal):
                seating.give(name)

    def _correct_any_argument(self):
        steps = steps_of(self.fight)[-30:]
        try:
            trial = steps and attempt(self.fight, self.gm, self.gm.random.choice(steps))
        except Refusal:
            self.head = timeline_of(self.fight).head()  # it may have been made, and undone
            return False
        if trial:
            self._check(trial.reply)
        return bool(trial)

    def _check(self, reply):
        entries = self._check_entries(first=min(reply.entries or [reply.number]))
        assert [entry.number for entry in entries] == list(reply.entries or [reply.number])
        assert [entry.tied for entry in entries] == [False, *[True] * len(entries[1:])]

    def _check_entries(self, first=0):
        """Gives those that have been written since the last check."""
        fight, first = self.fight, first or self.head.number + 1
        self.head = head = timeline_of(fight).head()
        check_invariants(head.state)
        check_a_new_round(head.state, entries_of(fight, head.number)[0].events)
        # A second reader, which has only what is stored.
        with (
            Fight.open(self.path, create=False)
            if self.path
            else nullcontext(Fight(timeline_of(fight).store)) as twin
        ):
            assert replace(timeline_of(twin).head(), cost=0) == replace(head, cost=0)
            entries = entries_of(twin, first)
        events = [event for entry in entries for event in entry.events]
        self.verbs.update(entry.command.verb() for entry in entries)
        self.events.update(event.tag() for event in events)
        if any(entry.is_history for entry in entries):
            self.folded = folded_without_snapshots(fight)
        else:
            STANDARD.evolve(self.folded, events)
        assert self.folded == head.state
        if self.gm.random.random() < 0.1:
            assert fight.why(head.number)
            assert not head.state.active or fight.do("sheet").lines
            assert fight.players_status().entry == len(list(fight.log(players=True)))
            state, later = (
                timeline_of(fight).index(head.number).state_before(self.gm.random.randint(0, head.number))
            )
            assert STANDARD.evolve(state, (event for step in later for event in step.events)) == head.state
        return entries

    def _carry_on_from_an_export(self):
        head, copy = self.fight.head(), self.path.with_name(f"x{self.path.name}")
        import_lines(STANDARD, map(str.encode, self.fight.export("jsonl")), "the export", str(copy))
        self.fight.close()
        self.path.unlink()
        self.path, self.fight = copy, None
        self.fight = self._open()
        assert self.fight.head() == head

    def _finish(self):
        with self.fight as fight, Fight.in_memory() as again:
            report = fight.audit()
            assert report.ok, report.faults
            again.run("".join(fight.export("script")))
            assert board(again).combatants == board(fight).combatants
            assert without_numbers(again) == without_numbers(fight)
            format = self.gm.random.choice(["markdown", "csv", "html"])
            assert "".join(fight.export(format, players=self.gm.random.random() < 0.5))
            self._look_back()
        if self.path:
            self.path.unlink()

    def _look_back(self):
        fight, choice = self.fight, self.gm.random.choice
        fights = fight.fights()
        assert [each.fight for each in fights] == list(range(1, fight.status().fight + 1))
        assert len(fight.history().stats().fights) == len(fights)
        for record in fights:
            assert "".join(fight.export("recap", fight=record.fight, players=choice([False, True])))
            passages = fight.replay(fight=record.fight).passages
            assert (passages[0].entry, passages[-1].entry) == (record.first, record.last)
        for who in fight.status().combatants[:3]:
            assert fight.why(who.name).startswith(f"{who.name}: {number(who.hp)}/{who.max_hp}")


def simulate(seeds, folder):
    """Gives the verbs that were accepted, the events that they caused, and the questions that they met."""
    verbs, events, questions = Counter(), Counter(), Counter()
    for place, seed in enumerate(seeds):  # the last few look for the verbs that the others lacked
        lacking = (VERBS - set(verbs)) | (set() if questions["cover"] else {"table"})  # which asks that
        simulation = Simulation(seed, folder, lacking if place >= len(seeds) - 4 else set())
        try:
            simulation.run(STEPS_A_FIGHT)
        except Exception as error:
            error.add_note(f"The seed was {seed}.")
            raise
        verbs += simulation.verbs
        events += simulation.events
        questions += simulation.questions
    return verbs, events, questions


def _in_own_folder(seeds):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FIGHTLOG_HOME"] = folder
        return simulate(seeds, Path(folder))[0]


if __name__ == "__main__":
    steps, first = int(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0
    seeds = range(first, first - (-steps // STEPS_A_FIGHT))
    verbs = Counter()
    with Pool() as pool:
        for done in pool.imap_unordered(
            _in_own_folder, (seeds[n : n + 20] for n in range(0, len(seeds), 20))
        ):
            verbs += done
            print(f"{verbs.total():,} steps so far", end="\r", file=sys.stderr)
    print(f"{verbs.total():,} steps with {len(verbs)} verbs, and every check held.")
