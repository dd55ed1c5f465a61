"""Everything that the players can get."""

import msgspec
from msgspec.structs import replace

from fightlog.display import board_as_text
from fightlog.web.views import players_view

EXPORTS = ("markdown", "csv", "html")


def everything(fight):
    """The JSON's `entry` is left out: it is released, and counts every entry."""
    board, page = fight.players_status(), players_view(fight)
    return {
        "page": "\n".join(page.values()),
        "status": board_as_text(board),
        "json": msgspec.json.encode(replace(board, entry=0)).decode(),
        "recent": repr(fight.players_recent(5)),
        **{format: "".join(fight.export(format, players=True)) for format in EXPORTS},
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
