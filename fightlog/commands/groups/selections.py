"""A correction of many entries: one for each entry that it fits, tied together."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from core.engine.dice import MissingDie, with_die
from core.engine.messages import RuleRefusal
from events.base import TurnPass
from events.conditions.stun import Resist
from events.entry import Step
from events.errors import Refusal
from events.history import Correction, Drop, Fix, Insert, Reroll
from events.text import entries_named, quote_input
from fightlog.commands.groups.routing import as_one, passes_on
from fightlog.commands.line import Line
from fightlog.commands.reading import read
from fightlog.language.grammar import grammar_of
from fightlog.language.naming.selections import Change, Selection
from fightlog.language.tokens import DASHES, split
from replay.corrections.standing import Corrections
from replay.corrections.take_back import NothingLeft

MOST_DECIDED = 200_000  # steps, since each entry's correction decides all later ones again
_NO_FIT = "The change doesn't fit."


def correct_each(line: Line, correction: Correction, enter: Callable[[Correction], None]) -> None:
    named = correction.entry
    selection = named if isinstance(named, Selection) else Selection(str(named), [named], [named])
    each = _Each(line, selection, enter)
    if isinstance(correction, Drop):
        each.drop()
    elif isinstance(correction, Fix) and isinstance(correction.command, Change):
        each.fix(correction.command)
    else:
        each.reroll()
    each.finish()


class _Each:
    def __init__(self, line: Line, selection: Selection, enter: Callable[[Correction], None]) -> None:
        self._line, self._timeline, self._selection, self._enter = line, line.timeline, selection, enter
        self._passed_over: dict[str, list[int]] = {}  # by reason
        self._fixed: set[int] = set()
        self._refusals: list[tuple[bool, Refusal]] = []  # each with whether it is only a pass's

    def fix(self, change: Change) -> None:
        """The earliest goes first, so that each is checked in the fight as it will stand."""
        steps = [step for step in self._steps(self._selection.numbers) if self._fits(step, change)]
        meant = _meant(steps, change, self._selection)
        for step in steps:
            if step not in meant:
                is_a_check = isinstance(step.command, Resist)
                self._pass_over(step.number, "A check to resist needs naming." if is_a_check else _NO_FIT)
        self._require_little_work(len(meant))
        for step in meant:
            self._try(step, lambda number: self._read(number, change))

    def reroll(self) -> None:
        """The targets of an area attack have one roll, which is made again once."""
        done = set[int]()
        steps = self._steps(self._selection.numbers)
        self._require_little_work(len(steps))
        for step in steps:
            reroll = as_one(self._timeline, self._line.head.number, Reroll(step.number))
            if reroll.entry == step.number and not step.rolls:
                self._pass_over(step.number, "There are no dice to roll again.")
            elif reroll.entry not in done:
                done.add(reroll.entry)
                self._try(step, Reroll)

    def drop(self) -> None:
        """The latest goes first, so that none is decided again only to be dropped."""
        selection, log = self._selection, self._timeline.log
        commands = {number: log.link(number).command for number in selection.numbers}
        made = {number for number, command in commands.items() if isinstance(command, Correction)}
        # Among steps, a range is meant for the steps.
        if made != commands.keys():
            made = {each for each in made if each in selection.listed or isinstance(commands[each], Insert)}
        taken_back = self._taken_back_with(made)
        steps = self._steps(commands.keys() - taken_back)
        self._require_little_work(len(taken_back) + len(steps))
        for number in sorted(taken_back, reverse=True):
            try:
                self._enter(Drop(number))
            except NothingLeft as refusal:
                self._refusals.insert(0, (False, refusal))
                self._pass_over(number, "All that it changed has been changed again.")
        for step in reversed(steps):
            self._try(step, Drop)

    def finish(self) -> None:
        if not self._line.count:
            raise self._nothing_fits()
        self._line.summary.notes += [
            f"Passed over: {entries_named(sorted(numbers), len(numbers))}. {reason}"
            for reason, numbers in self._passed_over.items()
        ]

    def _nothing_fits(self) -> Refusal:
        if refusals := [refusal for is_idle, refusal in self._refusals if not is_idle]:
            return refusals[0]
        reasons = " ".join(
            f"{entries_named(sorted(numbers)).capitalize()}: {reason}"
            for reason, numbers in self._passed_over.items()
        )
        return Refusal(f"Nothing in {quote_input(self._selection.typed)} can be corrected so. {reasons}")

    def _taken_back_with(self, named: Iterable[int]) -> set[int]:
        if not (named := sorted(named)):
            return set()
        corrections, at = Corrections(self._timeline, self._line.head.number), self._line.head.number
        found = set[int]()
        for number in named:
            is_there = number in corrections.entries and not (
                isinstance(corrections.entries[number].command, Insert)
                and self._timeline.step(number, at).dropped
            )
            if is_there:
                found.update(corrections.taken_back_with(number))
            elif len(self._selection.numbers) == 1:
                found.add(number)  # to be refused with the reason
        return found

    def _steps(self, numbers: Iterable[int]) -> list[Step]:
        """Those that are in the fight, in its order."""
        if not (wanted := set(numbers)):
            return []
        in_force = self._timeline.in_force(self._line.head.number, including=min(wanted))
        steps = [step for step in in_force.steps() if step.number in wanted and not step.dropped]
        for number in wanted - {step.number for step in steps}:
            self._pass_over(number, "Not a step of the fight as it stands.")
        return steps

    def _fits(self, step: Step, change: Change) -> bool:
        """A whole command takes the place only of those with its verb."""
        try:
            command = self._read(step.number, change).command
        except Refusal as refusal:
            self._refusals.append((isinstance(step.command, TurnPass | Resist), refusal))
            self._pass_over(step.number, _NO_FIT)
            return False
        if type(command) is not type(step.command) or passes_on(command):
            self._pass_over(step.number, _NO_FIT)
            return False
        return True

    def _read(self, number: int, change: Change) -> Fix:
        fix = read(self._timeline, self._line.head, f"fix {number} {change.words}")
        assert isinstance(fix, Fix)
        for slot, faces in change.rolls.items():  # the answers to questions
            fix = replace(fix, command=with_die(fix.command, slot, faces))
        return fix

    def _try(self, step: Step, correction_of: Callable[[int], Correction]) -> None:
        timeline, at = self._timeline, self._line.head.number
        try:
            correction = correction_of(step.number)
            fix = as_one(timeline, at, correction)
            if isinstance(fix, Fix) and fix.command == timeline.step(fix.entry, at).command:
                # The targets of an area attack have one roll, which an earlier one's correction has changed.
                if fix.entry == step.number or fix.entry not in self._fixed:
                    self._pass_over(step.number, "That is so already.")
            else:
                self._enter(correction)
                self._fixed.add(fix.entry)
        except MissingDie:
            raise
        except Refusal as refusal:
            self._refusals.insert(0, (isinstance(step.command, TurnPass), refusal))
            reason = refusal.reason.text if isinstance(refusal, RuleRefusal) else str(refusal)
            self._pass_over(step.number, reason.partition("\n")[0])

    def _pass_over(self, number: int, reason: str) -> None:
        self._passed_over.setdefault(reason, []).append(number)

    def _require_little_work(self, count: int) -> None:
        if count > 1 and count * (later := self._line.head.number - self._selection) > MOST_DECIDED:
            most = max(1, MOST_DECIDED // later)
            raise Refusal(f"So far back, a line corrects at most {most} at once, and this has {count}.")


def _meant(steps: Sequence[Step], change: Change, selection: Selection) -> list[Step]:
    """Of the steps that a change can be read against, those that it is for.

    A word with no key is a flag where any of them has that flag, and else is for their commonest verb, or it
    would rewrite a note. A check to resist that came up on the way is not part of what was typed.
    """
    own = [each for each in steps if each.number in selection.listed or not isinstance(each.command, Resist)]
    steps = own or list(steps)
    words = [each for each in split(change.words) if not each.pair()]
    bare = {each.word for each in words if not each.bare.translate(DASHES).startswith(("-", "+"))}
    if not (bare and steps):
        return steps
    flagged = [step for step in steps if bare <= grammar_of(type(step.command)).flags.keys()]
    commonest = Counter(step.command.verb() for step in steps).most_common(1)[0][0]
    return flagged or [step for step in steps if step.command.verb() == commonest]
