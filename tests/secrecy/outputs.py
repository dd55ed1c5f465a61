"""Everything that the players can get."""

import msgspec

from fightlog import Refusal, audit_text
from fightlog.display import board_as_text
from fightlog.web.views import players_view

EXPORTS = ("markdown", "csv", "html")


def their_page(fight):
    """Its JSON, a value to a line."""
    lines = msgspec.json.format(msgspec.json.encode(players_view(fight)), indent=1).decode()
    return {"page": lines.replace("  ", "")}


def everything(fight):
    board, page = fight.players_status(), their_page(fight)
    return {
        **page,
        "status": board_as_text(board),
        "json": msgspec.json.encode(board).decode(),
        "recent": repr(fight.history().players_recent(5)),
        "log": repr(list(fight.log(players=True))),
        "followed": repr([each.passage for each in fight._players_log.latest()]),
        "audit": audit_text.for_the_players(fight.history().players_audit()),
        **_of_the_last_fight(fight),
        **_of_a_character(fight, board),
        **{format: "".join(fight.export(format, players=True)) for format in EXPORTS},
    }


def _or_refusal(ask):
    try:
        return ask()
    except Refusal as refusal:
        return str(refusal)


def _replay(fight):
    replayed = fight.replay(players=True)
    return "\n".join(
        [
            replayed.title,
            board_as_text(replayed.before),
            repr(replayed.passages),
            board_as_text(replayed.after),
        ]
    )


def _of_the_last_fight(fight):
    return {
        "recap": _or_refusal(lambda: "".join(fight.export("recap", players=True))),
        "replay": _or_refusal(lambda: _replay(fight)),
    }


def _of_a_character(fight, board):
    """Each comparison takes one of them, so that it stays quick."""
    name = board.combatants[board.round % len(board.combatants)].name if board.combatants else "nobody"
    return {
        "story": _or_refusal(lambda: fight.why(name, players=True)),
        "ledger": _or_refusal(lambda: fight.why(f"{name}.hp", players=True)),
        "own log": _or_refusal(lambda: repr(list(fight.log(who=name, players=True)))),
    }


def account(fight):
    """Each passage of their Markdown, without its number."""
    lines = "".join(fight.export("markdown", players=True)).splitlines()
    return [line.split("** ", 1)[1] for line in lines if line.startswith("- **")]


def assert_same(one, other):
    """Names the output that differs, and shows only the first line that does."""
    for name in one:
        for line, other_line in zip(
            [*one[name].splitlines(), ""], [*other[name].splitlines(), ""], strict=False
        ):
            assert line == other_line, f"The players' {name} tells the twins apart:\n{line}\n{other_line}"
        assert one[name] == other[name], f"The players' {name} tells the twins apart."


def why_for_players(fight, entry):
    return _or_refusal(lambda: fight.why(entry, players=True))
