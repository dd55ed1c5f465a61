"""Random requests from seats, well meant or not, in twin fights."""

from collections import Counter
from functools import partial

import msgspec
import pytest
from msgspec.structs import replace

from events.base import Action, Overridden, TurnPass
from events.references import names_in
from fightlog import Refusal
from fightlog.service.seats.rights import OPEN_VERBS
from projections.players.sight import is_known
from tests.secrecy.lines import names, state_of
from tests.secrecy.outputs import assert_same
from tests.secrecy.results import ITS_OTHER_NAME, ITS_TRUE_NAME, MASKED, STALKER, visible_results
from tests.secrecy.twins import Twins
from tests.simulation.gm import RandomGM
from tests.support import LONG

LIKELY = (
    *["attack {anyone} roll={face} crit=50,50"] * 6,
    *(
        "attack {anyone} roll={face} flank cost=60",
        "finish {anyone}",
        "delay after={anyone}",
        "next",
        "resist {face}",
    ),
    *("grapple {anyone} roll={face}", "sunder {anyone} roll={face}", "sneak {anyone} roll={face}", "release"),
    *(
        "parry 10",
        "staunch {anyone}",
        "aid {anyone} roll={face}",
        "kit {anyone} heal",
        "check lore",
        "move walk",
    ),
    *(
        "challenge {face} shield",
        "challenge {face} target={anyone}",
        "{anyone}: parry 5",
        "why {face}",
        "sheet",
    ),
    *("odds attack {anyone}", "why {anyone}", "why {anyone}.hp", "status", "log"),
)
AT_LEAST = {
    "refused": 200,
    "written": 80,
    "written, and compared": 50,
    "harm to another": 5,
    "named a secret": 50,
}


def or_refusal(ask):
    try:
        return msgspec.json.encode(ask()).decode()
    except Refusal as refusal:
        return f"{refusal.code}: {refusal}"


def all_that_it_can_ask(fight, seat, name, typed):
    table, own = fight.seating().phones()
    asks = {
        # A receipt is a hash of the whole log, so only its being there counts.
        "table": lambda: replace(table, receipts=[each.round for each in table.receipts]),
        "own": lambda: own[seat.id],
        "status": seat.status,
        "log": seat.log,
        "sheet": seat.sheet,
        "actions": partial(seat.actions, name),
        "completions": lambda: [seat.complete(typed[:cut]) for cut in (len(typed), typed.find(" ") + 1)],
        "forms": lambda: [seat.form(verb) for verb in ("attack", "aid", "check", "wield")],
        "replay": seat.playback,
    }
    return {key: or_refusal(ask).replace("},", "},\n") for key, ask in asks.items()}


class SeatedTwins(Twins):
    def __init__(self, seed):
        super().__init__(seed, set())
        self._wild = RandomGM(seed, modules=True)

    def _step(self):
        super()._step()
        heroes, active = names(self.plain, "hero"), state_of(self.plain).active
        name = active if active in heroes and self.random.random() < 0.9 else self.random.choice(heroes)
        try:
            seats = [each.seating().seat(each.seating().give(name)[1]) for each in (self.plain, self.secret)]
        except Refusal:
            return
        for _ in range(4):
            line = self._line()
            self._send(seats, name, line)
        if self.random.random() < 0.3:
            twins = zip((self.plain, self.secret), seats, strict=True)
            assert_same(*(all_that_it_can_ask(fight, seat, name, line) for fight, seat in twins))

    def _line(self):
        choice = self.random.choice
        if self.random.random() < 0.3:
            return choice([self._wild.line, self._wild.line, self._wild.history_line])(self.secret)
        secrets = [*names(self.secret, "lurker"), STALKER, ITS_OTHER_NAME, MASKED, ITS_TRUE_NAME, "Lur*"]
        in_sight = [who.name for who in self.plain.players_status().combatants]
        line = choice(LIKELY)
        anyone = choice(secrets if self.random.random() < 0.3 else in_sight)
        self.counts["named a secret"] += anyone in secrets and "{anyone}" in line
        return line.format(anyone=f'"{anyone}"', face=self.random.randint(6, 95))

    def _send(self, seats, name, line):
        """To both, and then takes it back."""
        before = state_of(self.secret), self.secret.head().number
        with self.plain.transaction(dry_run=True), self.secret.transaction(dry_run=True):
            one, other = (or_refusal(partial(seat.do, line)) for seat in seats)
            entries = list(self.secret._timeline.log.entries(before[1] + 1, self.secret.head().number))
            self._check_rights(name, before[0], entries, line)
            assert ('"written":true' in one) == ('"written":true' in other) == bool(entries), (
                line,
                one,
                other,
            )
            is_comparable = not entries or visible_results(self.plain) == visible_results(self.secret)
            assert one == other or not is_comparable, line
            self.counts["written" if entries else "refused"] += 1
            self.counts["written, and compared"] += bool(entries) and is_comparable

    def _bound_to(self, state, named):
        """A blow may break a hold, which frees someone whom the line does not name."""
        states = self.secret.rulebook.states
        bonds = [
            {who.name, *names_in(states[key].of(who))}
            for who in state.combatants.values()
            for key in who.rule_state
        ]
        return {each for bond in bonds if bond & named for each in bond}

    def _check_rights(self, name, before, entries, line):
        for entry in entries:
            command = entry.command
            if not entry.seat:  # the engine's roll for a foe, whose offer the pass would end
                assert (command.verb(), is_known(before, command.name)) == (
                    "resist",
                    False,
                )
                continue
            assert (entry.seat, entry.is_history, command.verb() in OPEN_VERBS) == (name, False, True), line
            assert not any(isinstance(event, Overridden) for event in entry.events), line
            assert (
                before.active == name
                if isinstance(command, TurnPass)
                else (command.actor or command.name) == name
            )
        if entries and not isinstance(command, TurnPass):
            after, own = state_of(self.secret).combatants, before.combatants[name]
            changed = {each for each, who in before.combatants.items() if after[each] != who} - {name}
            named = {*names_in(command), name, own.moves_target} - {""}
            assert changed <= named | self._bound_to(before, named), line
            assert isinstance(command, Action) or not changed
            self.counts["harm to another"] += any(
                after[each].hp < before.combatants[each].hp for each in changed
            )


@pytest.mark.parametrize("batch", range(10 if LONG else 1))
def test_no_request_from_a_seat_changes_anothers_character_but_by_the_rules_or_tells_twins_apart(batch):
    counts = Counter()
    for pair in range(40):
        twins = SeatedTwins(seed := 12 * batch + pair)
        try:
            twins.play(45)
        except Exception as error:
            error.add_note(f"The seed was {seed}.")
            raise
        counts += twins.counts
        lacking = {what: counts[what] for what, least in AT_LEAST.items() if counts[what] < least}
        if pair >= 11 and not lacking:
            break
    assert lacking == {}
