"""Challenges and rulings. They are only a record: the correction that one asks for is an entry of its own."""

from msgspec.structs import replace

from core.engine.decision import Decision
from core.engine.rule import Rule
from core.engine.state import State, spliced
from events.challenges import Challenge, Challenged, ChallengeRecord, ChallengeRuled, Overrule, Ruling, Uphold

MOST_OPEN = 3  # of one challenger's
LONGEST_TEXT = 300  # every snapshot holds them all

RULE = Rule("challenges", "Set-up and turns")
NOT_EARLIER = RULE.message("not-an-earlier-entry", "Only an earlier entry can be challenged.")
TOO_MANY = RULE.message(
    "too-many-challenges", "{name} has {most} challenges open already.", "The GM must rule on one first."
)
TOO_LONG = RULE.message("challenge-too-long", "A reason or a change is at most {most} characters.")
NOT_A_CHALLENGE = RULE.message(
    "not-a-challenge", "Entry {entry} is not a challenge.", "`status` lists those that are open."
)
ALREADY_RULED = RULE.message(
    "already-ruled", "The challenge in entry {entry} has been {outcome}.", "`undo` takes a ruling back."
)


@RULE.decides(Challenge)
def challenge(decision: Decision, command: Challenge) -> None:
    if command.entry >= command.number:
        raise NOT_EARLIER()
    _require_short(command.change, command.reason)
    by = command.actor and decision.state.named(command.actor).name
    if sum(each.by == by for each in open_challenges(decision.state)) >= MOST_OPEN:
        raise TOO_MANY(name=by or "The table", most=MOST_OPEN)
    decision.emit(Challenged(command.number, command.entry, by, command.change, command.reason))


def rule_on(decision: Decision, command: Ruling) -> None:
    record = still_open(decision.state, command.entry)
    _require_short(command.reason)
    upheld = isinstance(command, Uphold)
    decision.emit(ChallengeRuled(record.entry, record.against, upheld, record.by, command.reason))


for ruling in (Uphold, Overrule):
    RULE.decides(ruling)(rule_on)


def _require_short(*texts: str) -> None:
    if max(map(len, texts)) > LONGEST_TEXT:
        raise TOO_LONG(most=LONGEST_TEXT)


def open_challenges(state: State) -> list[ChallengeRecord]:
    return [each for each in state.challenges if each.outcome == "open"]


def still_open(state: State, entry: int) -> ChallengeRecord:
    if not (record := next((each for each in state.challenges if each.entry == entry), None)):
        raise NOT_A_CHALLENGE(entry=entry)
    if record.outcome != "open":
        raise ALREADY_RULED(entry=entry, outcome=record.outcome)
    return record


@RULE.folds(Challenged)
def _challenged(state: State, event: Challenged) -> None:
    state.challenges += (ChallengeRecord(event.entry, event.against, event.by, event.change, event.reason),)


@RULE.folds(ChallengeRuled)
def _ruled(state: State, event: ChallengeRuled) -> None:
    place = [each.entry for each in state.challenges].index(event.entry)
    ruled = replace(
        state.challenges[place], outcome="upheld" if event.upheld else "overruled", ruling=event.reason
    )
    state.challenges = spliced(state.challenges, place, ruled)
