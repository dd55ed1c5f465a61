"""Challenges and rulings in words. The players get no entry's number, since those count the secrets."""

from events.challenges import Challenged, ChallengeRecord, ChallengeRuled


def _with_reason(sentence: str, reason: str) -> str:
    return f"{sentence}: “{reason}”" if reason else f"{sentence}."


def challenged(event: Challenged | ChallengeRecord) -> str:
    asking = f", asking for `{event.change}`" if event.change else ""
    return _with_reason(f"{event.by or 'The table'} challenges entry {event.against}{asking}", event.reason)


def challenged_for_players(event: Challenged) -> str:
    return _with_reason(f"{event.by} challenges an earlier step", event.reason)


def ruled(event: ChallengeRuled, *, for_players: bool = False) -> str:
    whose, which = f"{event.by or 'the table'}'s", "" if for_players else f" to entry {event.against}"
    return _with_reason(
        f"The GM {'upholds' if event.upheld else 'overrules'} {whose} challenge{which}", event.reason
    )


def with_its_ruling(record: ChallengeRecord) -> str:
    ruling = "It is still open" if record.outcome == "open" else record.outcome.capitalize()
    return f"{challenged(record)} {_with_reason(ruling, record.ruling)}"
