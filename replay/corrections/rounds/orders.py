"""The order of each round that has been played, which a correction must leave as it was."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from core.engine.state import State
from events.base import Action, TurnPass
from events.combat.order import places
from events.combat.turns import RoundBegan, TurnReached
from events.entry import Step, StepPair
from replay.corrections.references.identities import Identities
from replay.corrections.rounds.fights import Round

Order = tuple[str, ...]  # inside PlayedOrders, of labels: see `Identities`


class PlayedOrders:
    def __init__(self, pairs: Sequence[StepPair], fights: Mapping[int, int]) -> None:
        self._fights = fights
        self._who = Identities(step for _, step in pairs)
        self._begun: dict[Round, Order] = {}
        self._played: dict[Round, Order] = {}  # those in which someone has acted
        self._holders: dict[Round, int] = {}  # the step that is to remember each, unless the rules give it
        self._kept: set[Round] = set()  # against the rules, by an earlier correction
        self._waiting: list[Round] = []  # begun, with nobody having acted yet
        for was, _ in pairs:
            if was:
                self._read(was)

    def _read(self, step: Step) -> None:
        fight, activations = self._fights[step.number], 0
        if isinstance(step.command, TurnPass):
            self._play()
        for number, order in step.memory.orders.items():
            self._played[fight, number] = _merged(
                self._played.get((fight, number), ()), self._who.labels(step, order)
            )
            self._holders[fight, number] = step.number
        for event in step.events:
            if isinstance(event, RoundBegan):
                key, activations = (fight, event.round), 0
                self._begun[key] = self._who.labels(step, order_played(step, event))
                self._holders[key] = step.number
                self._waiting.append(key)
                if _keeps_an_order(step):
                    self._kept.add(key)
            elif isinstance(event, TurnReached) and (activations := activations + 1) > 1:
                self._play()
        if isinstance(step.command, Action):
            self._play()

    def _play(self) -> None:
        while self._waiting:
            key = self._waiting.pop()
            self._played[key] = _merged(self._begun[key], self._played.get(key, ()))

    def upset_by(self, step: Step, after: State) -> Order:
        """For a round that has just begun in another order than it was played in, that order."""
        key = self._fights[step.number], after.round
        # Even one that nobody has acted in yet can change only with the step that began it.
        played = self._played.get(key) or (
            self._begun.get(key, ()) if self._holders.get(key) != step.number else ()
        )
        return () if _alike(played, self._who.labels(step, after.order)) else self._who.names(step, played)

    def was_kept(self, step: Step, after: State) -> bool:
        return (self._fights[step.number], after.round) in self._kept

    def is_rearranged(self, step: Step, after: State) -> bool:
        """Whether a round in which nobody has acted has just begun in another order than it had."""
        key = self._fights[step.number], after.round
        return key not in self._played and not _alike(
            self._begun.get(key, ()), self._who.labels(step, after.order)
        )

    def remembered_by(self, steps: Sequence[Step]) -> list[Step]:
        """The steps as decided again, each with the played orders that could not be told from them."""
        played = self._begun | self._played
        holders = {key: self._holders[key] if key in self._played else 0 for key in played}
        for step in steps:
            for event in step.events:
                if (
                    isinstance(event, RoundBegan)
                    and (key := (self._fights[step.number], event.round)) in holders
                ):
                    is_whole = key not in self._played or set(places(played[key])) <= set(
                        places(self._who.labels(step, event.order))
                    )
                    holders[key] = 0 if is_whole and not _keeps_an_order(step) else step.number
        orders: dict[int, dict[int, Order]] = defaultdict(dict)
        for key, holder in sorted(holders.items()):
            orders[holder][key[1]] = played[key]
        return [self._remembering(step, orders[step.number]) for step in steps]

    def _remembering(self, step: Step, orders: Mapping[int, Order]) -> Step:
        named = {number: self._who.names(step, order) for number, order in orders.items()}
        return step if step.memory.orders == named else step.remembering(orders=named)


def order_played(step: Step, event: RoundBegan) -> Order:
    """A round's order, with those whom a correction has since taken out of it."""
    return _merged(step.memory.orders.get(event.round, ()), event.order)


def _keeps_an_order(step: Step) -> bool:
    return any(flag.kind == "order" for flag in step.flags)


def _alike(one: Sequence[str], other: Sequence[str]) -> bool:
    shared = set(places(one)) & set(places(other))
    return [each for each in places(one) if each in shared] == [
        each for each in places(other) if each in shared
    ]


def _merged(order: Order, earlier: Order) -> Order:
    """The order, with the places that only the earlier one has put back after whomever they followed."""
    merged, index = list(places(order)), 0
    for place in places(earlier):
        if place not in merged:
            merged.insert(index, place)
        index = merged.index(place) + 1
    return tuple(name for name, _ in merged)
