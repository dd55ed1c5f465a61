"""Random requests from seats, well meant or not, in twin fights."""

import json
from collections import Counter
from contextlib import suppress

import pytest

from events.base import Action, Overridden, TurnPass
from events.combat.attacks import Bombard
from events.combat.turns import ActivationBegan
from events.references import names_in
from fightlog import Refusal
from fightlog.seats.rights import SEATS_VERBS
from fightlog.seats.seat import Seat
from fightlog.seats.wishes import ASKED_VERBS
from projections.players.sight import is_known, is_seen, is_unseen_turn
from tests.secrecy.laws.asking import ACTS, ASKS, all_that_it_can_ask, or_refusal, phone
from tests.secrecy.laws.lines import names
from tests.secrecy.laws.results import (
    MASKED,
    OTHER_NAMES,
    SECRET_SPELL,
    SECRET_WEAPON,
    STALKER,
    visible_results,
)
from tests.secrecy.laws.twins import Twins
from tests.secrecy.outputs import assert_same
from tests.simulation.gm import RandomGM
from tests.support import LONG, entries_of, state_of

LIKELY = """
6 attack {anyone} roll={6..95} crit=50,50
1 attack {anyone} roll={6..95} flank cost=60
1 finish {anyone}
1 delay after={anyone}
3 next
1 resist {6..95}
3 {grapple|sunder|sneak} {anyone} roll={6..95}
1 release
2 use {bless|mend|jinx|dart|trap} {anyone}
1 use fireball foes
1 why {anyone}.{Blessed|Jinx|Doom|Poisoned}
1 parry 10
1 staunch {anyone}
1 aid {anyone} roll={6..95}
1 kit {anyone} heal
1 check lore
1 move walk
3 move to={zone}
3 attack {anyone} roll={6..95} crit=50,50 {pace=walk|pace=jog|charge}
1 bombard {zone} ability=fireball roll={6..95}
1 challenge {6..95} shield
1 challenge {6..95} target={anyone}
1 {anyone}: parry 5
1 why {6..95}
2 {wield|offhand} {weapon}
1 attack {anyone} with={weapon} roll={6..95} crit=50,50
1 odds attack {anyone}
2 why {anyone}{.hp|}
3 {sheet|status|log}
2 {fate|luck|leave|join|breather} {own}
1 {heal|clear} {own} {5|stun|bleed}
2 {mark|unmark} {own} {Blessed|Jinx|Doom|Doo|Geas}
1 attack {anyone} roll={6..95} crit=50,50 {force|opportunity|cover=0}
"""
WEAPONS = (SECRET_SPELL, SECRET_WEAPON, SECRET_WEAPON[:4], "spark", "dagger")
CLAIM = "check ag mod=+5"  # which waits, in anyone's turn
AT_LEAST = {
    "refused": 200,
    "written": 80,
    "written, and compared": 50,
    "harm to another": 5,
    "named a secret": 50,
    "asked beside a secret spell": 5,
    "waited": 15,
    "wishes allowed": 5,
    "passes to someone hidden": 3,
    "still waiting": 20,
    "lapsed": 10,
    "phones asked to resist": 2,
}


class SeatedTwins(Twins):
    def __init__(self, seed):
        super().__init__(seed, set())
        self._wild = RandomGM(seed, modules=True)
        holes = {"anyone": lambda _: [f'"{self._anyone()}"'], "weapon": lambda _: WEAPONS}
        holes["own"] = lambda _: [f'"{self._seated}"']
        self._player = RandomGM(seed, only=LIKELY, holes=holes)
        self._twins, self._left_waiting, self._seated = (self.plain, self.secret), [], ""

    def _step(self):
        super()._step()
        if self._left_waiting:  # it must lapse in both or in neither
            assert_same(*(views := list(map(phone, self._twins, self._left_waiting))))
            self.counts["still waiting" if '"notices":[]' in views[0]["phone"] else "lapsed"] += 1
        heroes, active = names(self.plain, "hero"), state_of(self.plain).active
        name = active if active in heroes and self.random.random() < 0.9 else self.random.choice(heroes)
        self._revoke_all()
        self._seated = name
        try:
            seats = [each.seating().seat(each.seating().give(name)[1]) for each in self._twins]
        except Refusal:
            return
        for _ in range(12 if name == active else 2):  # out of turn, nearly all is refused
            line = self._line()
            self._send(seats, name, line)
        if self.random.random() < 0.6:
            one, other = (or_refusal(seat.do, CLAIM) for seat in seats)
            assert one == other
            self._left_waiting = seats if '"waiting":true' in one else []
        if self.random.random() < 0.2:
            foe = self._anyone()
            assert_same(
                *(
                    all_that_it_can_ask(*each, name, foe, line)
                    for each in zip(self._twins, seats, strict=True)
                )
            )
            self.counts["asked beside a secret spell"] += SECRET_SPELL in state_of(self.secret).weapons

    def _revoke_all(self):
        self._left_waiting = []
        for seating in (each.seating() for each in self._twins):
            for name in set(seating.overview().seated):
                seating.revoke(name)

    def _anyone(self):
        secrets = [*names(self.secret, "lurker"), *OTHER_NAMES.values(), STALKER, MASKED, "Imp*"]
        in_sight = [who.name for who in self.plain.players_status().combatants]
        is_secret = self.random.random() < 0.3 or not in_sight
        self.counts["named a secret"] += is_secret
        return self.random.choice(secrets if is_secret else in_sight)

    def _line(self):
        if self.random.random() < 0.3:
            return self._wild.line(self.secret, history=1 / 3)
        return self._player.line(self.secret)

    def _at_the_prompt(self, line):
        """With nobody seated, so that the line stops for the GM. Then each phone is looked at."""
        self._revoke_all()
        super()._at_the_prompt(line)

    def compare_at_a_stop(self):
        super().compare_at_a_stop()
        with self.plain.transaction(dry_run=True), self.secret.transaction(dry_run=True):
            for name in {who.name for who in state_of(self.plain).survivors() if who.offer} & {
                *names(self.plain, "hero")
            }:
                with suppress(Refusal):
                    seats = [each.seating().seat(each.seating().give(name)[1]) for each in self._twins]
                    assert_same(*map(phone, self._twins, seats))
                    self.counts["phones asked to resist"] += 1

    def _send(self, seats, name, line):
        """To both, and then takes it back."""
        before, head = state_of(self.secret), self.secret.head().number
        with self.plain.transaction(dry_run=True), self.secret.transaction(dry_run=True):
            other = or_refusal(seats[1].do, line)
            is_held_back = is_unseen_turn(state_of(self.secret)) and self.secret.head().number > head
            is_held_back &= before.active != state_of(self.secret).active
            self.plain.seating().ask_first(is_held_back)  # which is what a pass to someone hidden looks like
            last, one = self.plain.head(), or_refusal(seats[0].do, line)
            if self._have_parted(before, head, is_held_back, has_played=self.plain.head() != last):
                self._check_rights(name, before, entries_of(self.secret, head + 1), line)
                return
            waits = '"waiting":true' in one
            if waits or '"waiting":true' in other:
                self.counts["passes to someone hidden" if is_held_back else "waited"] += 1
                if is_held_back and any(who.offer for who in before.survivors()):  # foes have resisted
                    assert json.loads(one) | {"number": 0} == json.loads(other) | {"number": 0}, line
                else:
                    assert one == other, line
                    assert_same(*map(phone, self._twins, seats))
                if not is_held_back:
                    one, other = self._settle(seats, line)
            entries = entries_of(self.secret, head + 1)
            self._check_rights(name, before, entries, line, has_waited=waits)
            if not waits:
                assert ('"written":true' in one) == ('"written":true' in other) == bool(entries), (line, one)
            is_comparable = not entries or visible_results(self.plain) == visible_results(self.secret)
            assert one == other or not is_comparable, line
            self.counts["written" if entries else "refused"] += 1
            self.counts["written, and compared"] += bool(entries) and is_comparable

    def _have_parted(self, before, head, is_held_back, *, has_played):
        """Whether a pass has had other visible results in the two, so that their answers can't be alike."""
        plain = state_of(self.plain)
        if has_played and plain.round > before.round and is_unseen_turn(plain):
            return True  # the engine's initiative dice have put the stalker first
        # On its way to someone hidden, it has passed over one of the fallen who is in sight.
        events = (event for entry in entries_of(self.secret, head + 1) for event in entry.events)
        return is_held_back and any(
            isinstance(e, ActivationBegan) and is_seen(before, e.name) for e in events
        )

    def _settle(self, seats, line):
        """The player withdraws what waits, or the GM allows it. Then, what each seat is told."""
        if self.random.random() < 0.3:
            return [or_refusal(seat.do, "withdraw") for seat in seats]
        for seating in (each.seating() for each in self._twins):
            or_refusal(seating.allow, seating.waiting()[-1].id)
        return [or_refusal(seat.log) for seat in seats]

    def _bound_to(self, state, named):
        """A blow may break a hold, and a move or a fall an engagement, with someone who is not named."""
        states = self.secret.rulebook.states
        bonds = [
            {who.name, *names_in(states[key].of(who))}
            for who in state.combatants.values()
            for key in who.rule_state
        ]
        bonds += [{who.name, *who.engaged} for who in state.combatants.values()]
        return {each for bond in bonds if bond & named for each in bond}

    def _check_rights(self, name, before, entries, line, *, has_waited=False):
        for entry in entries:
            command = entry.command
            if not entry.seat:  # the engine's roll for a foe, whose offer the pass would end
                assert (command.verb(), is_known(before, command.name)) == (
                    "resist",
                    False,
                )
                continue
            assert (entry.seat, entry.is_history, command.verb() in SEATS_VERBS) == (name, False, True), line
            is_overridden = any(isinstance(event, Overridden) for event in entry.events)
            assert has_waited or not (is_overridden or command.verb() in ASKED_VERBS), line
            if command.verb() in ASKED_VERBS:
                assert names_in(command) <= {name, ""}, line
                self.counts["wishes allowed"] += 1
                return
            assert (
                before.active == name
                if isinstance(command, TurnPass)
                else (command.actor or command.name) == name
            )
        if entries and not isinstance(command, TurnPass):
            after, own = state_of(self.secret).combatants, before.combatants[name]
            changed = {each for each, who in before.combatants.items() if after[each] != who} - {name}
            named = {
                *(each for entry in entries for each in names_in(entry.command)),
                name,
                own.moves_target,
            } - {""}
            if isinstance(command, Bombard):
                named |= {each for each, who in before.combatants.items() if who.zone == command.zone}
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
        if pair >= (7 if LONG else 2) and not lacking:
            break
    print(dict(counts))
    assert lacking == {}


def test_the_twins_ask_all_that_a_seat_can():
    assert {name for name in vars(Seat) if not name.startswith("_")} == {*ASKS, *ACTS}
